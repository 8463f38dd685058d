// A world that leaves nothing on the disk, and so nothing in a backup.
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import { CONSOLE, type KeeperCommand } from "../../schemas/wire/messages.ts";
import { DEMO } from "../../schemas/wire/routes.ts";
import type { StoredCredential } from "../access/credentials.ts";
import { attempt } from "../basics/refusal.ts";
import { cryptographicDice } from "../host/world/dice.ts";
import { LiveWorld, type WorldPorts } from "../host/world/live-world.ts";
import { memoryLog, type Table } from "../ports/event-log.ts";
import { commandsToMigrate } from "../standalone/format-1.ts";
import { LocalKeeper } from "../standalone/keeper.ts";
import { commandsToPlay, type StandaloneScene } from "../standalone/scene.ts";
import { systemClock } from "./clock.ts";
import { PictureFolder } from "./media/pictures.ts";

/** Pictures that come with the program. */
export class ShippedPictures extends PictureFolder {
  constructor(
    folder: string,
    /** By digest. */
    readonly names: ReadonlyMap<string, string>,
  ) {
    super(folder);
  }

  override has(digest: string): boolean {
    return this.names.has(digest);
  }

  protected override open(digest: string): Sharp {
    return sharp(this.has(digest) ? join(this.folder, this.names.get(digest)!) : Buffer.alloc(0));
  }
}

export interface Demo {
  /** Called when the demo is first wanted, and each time that it starts afresh. */
  scene(): StandaloneScene;
  readonly pictures: ShippedPictures;
}

function carryOut(live: LiveWorld, commands: readonly KeeperCommand[]): void {
  const keeper = new LocalKeeper(live);
  try {
    keeper.carryOut(commands);
  } finally {
    keeper.close();
  }
}

/** Throws a Refusal. */
export const openInConsole = (live: LiveWorld, scene: StandaloneScene): void => carryOut(live, commandsToPlay(scene));

/** If the vault cannot be written, the scene plays on without the keeper's moves, and this is tried at the next start. */
export function migrateConsole(live: LiveWorld): void {
  const stage = live.world.truth.stages.get(CONSOLE);
  if (stage?.revision === null && live.vault.state.protections.get(CONSOLE)?.phase !== "protected")
    attempt(() => carryOut(live, commandsToMigrate(stage)));
}

export function openDemo(demo: Demo, ports: Pick<WorldPorts, "paintPiece">): LiveWorld {
  const logs = { log: memoryLog<never>(), vaultLog: memoryLog<never>() };
  const live = new LiveWorld({ ...ports, ...logs, dice: cryptographicDice, clock: systemClock, firstTick: 0 });
  openInConsole(live, demo.scene());
  return live;
}

/** Keeps the demo's credentials out of the store, so that they end with the process. */
export function withDemoInMemory(stored: Table<StoredCredential>): Table<StoredCredential> {
  const passing = new Map<string, StoredCredential>();
  return {
    get: (hash) => passing.get(hash) ?? stored.get(hash),
    set: (hash, credential) => (credential.world === DEMO ? passing : stored).set(hash, credential),
    delete: (hash) => (passing.has(hash) ? passing : stored).delete(hash),
    entries: () => [...stored.entries(), ...passing],
  };
}
