import { join } from "node:path";
import { quoted } from "../../basics/refusal.ts";
import { same } from "../../basics/same.ts";
import { UPLOAD_NAME, type Backup, type Backups, type SavedWorld } from "./backups.ts";
import { damageIn } from "./damage.ts";
import { doing, hasRoomForUpload, namesIn, UPLOAD_FOLDERS } from "./folder.ts";
import { withFolderLock } from "./locks.ts";
import type { Store, WorldRow } from "./store.ts";
import type { Block, StoredLog } from "./stored-log.ts";

/** Logs only grow, so all parts but the last are those of the backup before. */
const PART_BYTES = 2 ** 20;

/** Of the automatic backups, the newest of so many moments, days and months that have one. */
const KEPT = [
  { count: 8, periodOf: ({ number }: Backup) => `${number}` },
  { count: 7, periodOf: ({ takenAt }: Backup) => takenAt.slice(0, "2000-01-01".length) },
  { count: 6, periodOf: ({ takenAt }: Backup) => takenAt.slice(0, "2000-01".length) },
];

/** Given the newest first. */
export function outdated(all: readonly Backup[]): Backup[] {
  const automatic = all.filter(({ isAutomatic }) => isAutomatic);
  const kept = KEPT.flatMap(({ count, periodOf }) => {
    const periods = automatic.map(periodOf);
    return automatic.filter((_, at) => periods.indexOf(periods[at]!) === at).slice(0, count);
  });
  return automatic.filter((backup) => !kept.includes(backup));
}

function saveLog(log: StoredLog<unknown>, backups: Backups, isThorough: boolean): SavedWorld["logs"]["logs"] {
  const parts: SavedWorld["logs"]["logs"] = [];
  let [blocks, size] = [[] as Block[], 0];
  const save = (): void => {
    if (blocks.length > 0) parts.push({ part: backups.putBlocks(blocks, isThorough), until: blocks.at(-1)!.to.length });
    [blocks, size] = [[], 0];
  };
  for (const block of log.blocks()) {
    blocks.push(block);
    if ((size += block.bytes.length) >= PART_BYTES) save();
  }
  save();
  return parts;
}

/** An upload never changes, so the copy that was made first stands. A later one could only be of damage. */
function saveUploads(
  store: Store,
  id: string,
  uploads: SavedWorld["uploads"],
  backups: Backups,
  isThorough: boolean,
): { uploads: SavedWorld["uploads"]; leftOut: number } {
  const kept = uploads.filter(({ part }) => backups.has(part, isThorough));
  const fresh = UPLOAD_FOLDERS.flatMap((folder) =>
    namesIn(join(store.folder, folder, id))
      .filter((name) => UPLOAD_NAME.test(name) && !kept.some((each) => each.folder === folder && each.name === name))
      .map((name) => ({ folder, name })),
  );
  const added = fresh.flatMap(({ folder, name }) => {
    const path = join(store.folder, folder, id, name);
    return hasRoomForUpload(backups.folder, path) ? { folder, name, part: backups.putFile(path) } : [];
  });
  return { uploads: [...kept, ...added], leftOut: fresh.length - added.length };
}

export interface BackedUp {
  /** Null if an automatic one would have been the same as the last. */
  readonly backup: Backup | null;
  /** The worlds that are in it as they were last backed up, if at all, and why. */
  readonly damaged: ReadonlyMap<string, string>;
  /** For want of room. */
  readonly uploadsLeftOut: number;
}

/** It never yields to the event loop, so it reads the store as it was at one moment, whatever a server does. */
export function backUp(store: Store, backups: Backups, isAutomatic: boolean, now = new Date()): BackedUp {
  const take = (): BackedUp => {
    const [last, takenAt] = [backups.all()[0], now.toISOString()];
    // Reading all the parts back takes long, so a server does that once a day.
    const isThorough = !isAutomatic || last?.takenAt.slice(0, 10) !== takenAt.slice(0, 10);
    const worlds = new Map(last?.worlds.map((world) => [world.id, world]));
    const damaged = new Map<string, string>();
    let uploadsLeftOut = 0;
    for (const [id, { createdAt }] of store.table<WorldRow>("worlds").entries()) {
      const damage = damageIn(() => {
        const vaults = saveLog(store.log("vaults", id), backups, isThorough);
        const logs = saveLog(store.log("logs", id), backups, isThorough);
        const { uploads, leftOut } = saveUploads(store, id, worlds.get(id)?.uploads ?? [], backups, isThorough);
        worlds.set(id, { id, createdAt, logs: { vaults, logs }, uploads });
        uploadsLeftOut += leftOut;
      });
      if (damage) damaged.set(id, damage.message);
    }
    if (isAutomatic && same([...worlds.values()], last?.worlds ?? [])) return { backup: null, damaged, uploadsLeftOut };
    const backup = backups.add({ takenAt, isAutomatic, worlds: [...worlds.values()] });
    for (const each of outdated(backups.all())) backups.remove(each);
    return { backup, damaged, uploadsLeftOut };
  };
  return doing(`back up to ${quoted(backups.folder)}`, () =>
    withFolderLock(backups.folder, () => {
      try {
        return take();
      } finally {
        backups.removeUnusedParts();
      }
    }),
  );
}
