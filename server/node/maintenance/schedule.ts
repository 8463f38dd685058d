// When a server's data is checked, checkpointed and backed up: before it serves, while it does, and after.
import { quoted, Refusal } from "../../basics/refusal.ts";
import { Checkpoints } from "../checkpoints/checkpoints.ts";
import { Backups } from "../store/backups.ts";
import { doing, hasBeenUsed } from "../store/folder.ts";
import { DataLock } from "../store/locks.ts";
import { Store } from "../store/store.ts";
import { noteBackups, type DataPaths } from "./data-paths.ts";
import { checkIntegrity, storeIsDamaged, worldIsDamaged } from "./integrity-check.ts";
import { spawnMaintenance } from "./jobs.ts";

const MINUTE_MS = 60_000;

/** In records. More than a server leaves behind when it is killed, and few enough to replay in a second or so. */
const LAG_MAX = 3000;

/** Throws a Refusal if the folder must not be served. A damaged world is only warned of: the others can be played. */
async function prepare(paths: DataPaths, warn: (problem: string) => void): Promise<void> {
  const { data, backups } = paths;
  new DataLock(data).release();
  if (!hasBeenUsed(data)) {
    // It would be an empty world, and its backups would in time push out those of the campaign.
    if (doing(`read ${quoted(backups)}`, () => new Backups(backups).numbers()).length > 0) {
      throw new Refusal(
        `${quoted(data)} is new, but ${quoted(backups)} has backups. To go on with that campaign, run ` +
          '"keyhole restore" with the same --data and --backups. To begin another, give --backups an empty folder',
      );
    }
    return noteBackups(paths, warn);
  }
  const { damage, worlds } = checkIntegrity(data, "serve");
  if (damage !== null) throw new Refusal(storeIsDamaged(data, damage));
  for (const [world, cause] of worlds) if (cause !== null) warn(worldIsDamaged(world, cause));
  // A damaged world needs the backups that it has had.
  if ([...worlds.values()].every((cause) => cause === null)) noteBackups(paths, warn);

  const store = Store.open(data, true);
  const isBehind = [...worlds].some(([world, cause]) => cause === null && new Checkpoints(store, world).lag > LAG_MAX);
  await store.close();
  if (!isBehind) return;
  // Now, since a world that replayed its log when first wanted would hold up the others.
  console.error("Reading the record of past games, as Keyhole does once after an upgrade. This can take minutes.");
  (await spawnMaintenance(paths, false))?.forEach(warn);
}

/** Backs up a minute after the start, then every so many minutes, and at the end. With 0 it never does. */
export async function withMaintenance(
  paths: DataPaths,
  backupMinutes: number,
  serve: () => Promise<void>,
): Promise<void> {
  const warn = (problem: string): void => console.error(`warning: ${problem}`);
  await prepare(paths, warn);

  let [lastBackup, warned] = [-Infinity, new Set<string>()];
  /** Resolves to whether it ran to its end. */
  const round = async (isLast: boolean): Promise<boolean> => {
    const isDue = isLast || performance.now() - lastBackup >= backupMinutes * MINUTE_MS;
    // What lasts is said once for each backup, and not each minute.
    if (isDue) [lastBackup, warned] = [performance.now(), new Set()];
    const problems = await spawnMaintenance(paths, isDue && backupMinutes > 0);
    for (const problem of problems ?? []) {
      if (!warned.has(problem)) warn(problem);
      warned.add(problem);
    }
    return problems !== null;
  };
  let running: Promise<unknown> | null = null;
  const timer = setInterval(
    () => void (running ??= round(false).then(() => (running = null))),
    Math.min(backupMinutes || 1, 1) * MINUTE_MS,
  );
  try {
    await serve();
  } finally {
    clearInterval(timer);
  }
  const notice = setTimeout(() => console.log("Finishing the last backup. Press Ctrl+C to leave it."), 2000);
  // A Ctrl+C that the server ignores, as coming too soon after the first, still ends the maintenance process.
  while (!(await round(true)));
  clearTimeout(notice);
}
