// A world that leaves nothing on the disk, and so nothing in a backup.
import { join } from "node:path";
import { PictureFolder } from "./media/pictures.ts";
import type { Setup } from "../game/play/setup.ts";
import { cryptographicDice } from "../host/world/dice.ts";
import { LiveWorld, type WorldPorts } from "../host/world/live-world.ts";
import { memoryLog } from "../ports/event-log.ts";
import { systemClock } from "./clock.ts";
import sharp, { type Sharp } from "sharp";

/** Pictures that come with the program. A file's name stands for its digest. */
export class ShippedPictures extends PictureFolder {
  constructor(
    folder: string,
    private readonly names: readonly string[],
  ) {
    super(folder);
  }

  override has(name: string): boolean {
    return this.names.includes(name);
  }

  protected override open(name: string): Sharp {
    return sharp(this.has(name) ? join(this.folder, name) : Buffer.alloc(0));
  }
}

export interface Demo {
  /** Called when the demo is first wanted, and each time that it starts afresh. */
  setup(): Setup;
  readonly pictures: ShippedPictures;
}

export function openDemo(demo: Demo, services: Pick<WorldPorts, "paintPiece">): LiveWorld {
  const logs = { log: memoryLog<never>(), vaultLog: memoryLog<never>() };
  const room = new LiveWorld({ ...services, ...logs, dice: cryptographicDice, clock: systemClock, firstTick: 0 });
  room.openScene(demo.setup());
  return room;
}
