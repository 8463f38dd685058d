// A world that leaves nothing on the disk, and so nothing in a backup.
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import { PictureFiles } from "../media/art/picture-files.ts";
import type { Setup } from "../game/play/setup.ts";
import type { Log } from "../ports/event-log.ts";
import { packer } from "./store/rows.ts";
import { cryptographicDice } from "../host/dice.ts";
import { LiveWorld, type WorldPorts } from "../host/live-world.ts";

/** Pictures that come with the program. A file's name stands for its digest. */
export class ShippedPictures extends PictureFiles {
  constructor(
    folder: string,
    private readonly names: readonly string[],
  ) {
    super(folder);
  }

  override has(name: string): boolean {
    return this.names.includes(name);
  }

  override open(name: string): Sharp {
    return sharp(this.has(name) ? join(this.folder, name) : Buffer.alloc(0));
  }
}

export interface Demo {
  /** Called when the demo is first wanted, and each time that it starts afresh. */
  setup(): Setup;
  readonly pictures: ShippedPictures;
}

/** Entries are packed, as in the store, so that a replay shares no object with the live world. */
function logInMemory<Entry>(): Log<Entry> {
  const entries: Buffer[] = [];
  const at = (index: number): Entry | undefined => entries[index] && (packer.unpack(entries[index]) as Entry);
  return {
    *read(from = 0) {
      for (let index = from; index < entries.length; index++) yield at(index)!;
    },
    append: (entry) => void entries.push(Buffer.from(packer.pack(entry))),
    at,
    last: () => at(entries.length - 1),
  };
}

export function openDemo(demo: Demo, services: Pick<WorldPorts, "registrar" | "paintPiece">): LiveWorld {
  const logs = { log: logInMemory<never>(), vaultLog: logInMemory<never>() };
  const room = new LiveWorld({ ...services, ...logs, dice: cryptographicDice, firstTick: 0 });
  room.openScene(demo.setup());
  return room;
}
