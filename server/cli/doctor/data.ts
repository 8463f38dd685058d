// The data folder and the backups. Neither is made if it is missing.
import { accessSync, constants, existsSync, mkdtempSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { attempt, quoted, Refusal } from "../../basics/refusal.ts";
import { dataPathsOf, type DataPaths } from "../../node/maintenance/data-paths.ts";
import { checkIntegrity } from "../../node/maintenance/integrity-check.ts";
import { Backups, partsOf } from "../../node/store/backups.ts";
import { RESTORE_ADVICE } from "../../node/store/damage.ts";
import {
  BACKUPS,
  doing,
  freeBytesAt,
  hasBeenUsed,
  LOCK_FILE,
  READERS_FILE,
  STORE_FILE,
} from "../../node/store/folder.ts";
import { DataLock, FolderInUse } from "../../node/store/locks.ts";
import type { FolderOptions } from "../common/options.ts";
import { isProblem, type Finding } from "./finding.ts";
import { foundryDataAround, nearestExisting, syncedFolderAround } from "./folders.ts";

/** Twice the room at which backups stop. */
const LOW_MIB = 512;

/** By trying, since on Windows a folder's permissions cannot be asked for. */
function whyUnwritable(folder: string): string | undefined {
  try {
    rmdirSync(mkdtempSync(join(nearestExisting(folder), "keyhole-doctor-")));
    for (const name of [STORE_FILE, READERS_FILE, LOCK_FILE])
      if (existsSync(join(folder, name))) accessSync(join(folder, name), constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

function* checkFolder(what: string, folder: string, option: string, isLive: boolean): Generator<Finding> {
  const named = `The ${what} ${quoted(folder)}`;
  const moveIt = (where: string): string =>
    `Stop Keyhole, move the folder ${where}, and give its new place with ${option}`;
  const foundry = foundryDataAround(folder);
  if (foundry !== undefined) {
    yield {
      seen: `${named} is inside Foundry's Data folder, where players can fetch every secret in it`,
      fix: moveIt(`out of ${quoted(foundry)}`),
    };
  }
  // A backup's files never change, so syncing them is safe.
  const synced = isLive ? syncedFolderAround(folder) : undefined;
  if (synced !== undefined) {
    yield {
      seen: `${named} is synced to the cloud, which can lock or spoil a file that is in use`,
      fix: `${moveIt(`out of ${quoted(synced)}`)}. The folder after --backups may be synced`,
    };
  }
  const code = whyUnwritable(folder);
  if (code !== undefined && code !== "ENOSPC") {
    const fix = `Run Keyhole as the user who owns the folder and its files, or choose another with ${option}`;
    return yield { seen: `${named} cannot be written (${code})`, fix };
  }
  const free = Math.floor(freeBytesAt(nearestExisting(folder)) / 2 ** 20);
  if (free >= LOW_MIB && code === undefined) return yield { seen: `${named} can be written, and has room` };
  yield {
    seen: `${named} is on a disk that is nearly full, with ${free} MiB free`,
    fix: "Make room on that disk. Backups stop when it is nearly full, and play freezes when it is full",
  };
}

/** Whether this is the folder of the Keyhole that is on the port. If not, the other findings are of the wrong one. */
function* checkOwner(data: string, isRunning: boolean): Generator<Finding> {
  const isLocked =
    existsSync(join(data, LOCK_FILE)) && attempt(() => new DataLock(data).release()) instanceof FolderInUse;
  if (isRunning && !isLocked) {
    yield {
      seen: `The Keyhole that is running keeps its data somewhere other than ${quoted(data)}`,
      fix: "Give doctor the data folder that it printed when it started, with --data",
    };
  }
  if (isLocked && !isRunning) {
    yield {
      seen: `A Keyhole is using ${quoted(data)}, and is not on this port`,
      fix: "Give doctor the --port and --host that it was started with, or stop it",
    };
  }
}

function checkBackups(folder: string): Finding {
  const backups = new Backups(folder);
  const [number] = doing(`read ${quoted(folder)}`, () => backups.numbers());
  const fix = 'Run "keyhole backup" with the same --data and --backups';
  if (number === undefined)
    return { seen: `There is no backup in ${quoted(folder)}`, fix: `${fix}, and do not serve with --backup-every 0` };
  const newest = doing(`read ${quoted(folder)}`, () => backups.read(number));
  return newest !== null && partsOf(newest).every((part) => backups.has(part))
    ? { seen: `The newest backup is sound, and is from ${newest.takenAt.slice(0, "2000-01-01".length)}` }
    : { seen: `The newest backup, number ${number}, is damaged`, fix };
}

function checkNewFolder(folder: string): Finding {
  // A folder that cannot be read is reported by checkFolder.
  const numbers = attempt(() => doing(`read ${quoted(folder)}`, () => new Backups(folder).numbers()));
  if (numbers instanceof Refusal || numbers.length === 0) return { seen: "It holds no data yet" };
  return {
    seen: `It holds no data yet, but ${quoted(folder)} has backups, so Keyhole will not start`,
    fix: 'To go on with that campaign, run "keyhole restore" with the same --data and --backups. To begin another, give --backups an empty folder',
  };
}

function checkStore({ data, backups }: DataPaths): Finding[] {
  if (!hasBeenUsed(data)) return [checkNewFolder(backups)];
  const { damage, worlds } = checkIntegrity(data, "read");
  if (damage !== null) return [{ seen: `The data is damaged (${damage})`, fix: RESTORE_ADVICE }];
  const damaged = [...worlds].flatMap(([world, cause]) =>
    cause === null ? [] : { seen: `The world ${quoted(world)} is damaged (${cause})`, fix: RESTORE_ADVICE },
  );
  if (damaged.length > 0) return damaged;
  return worlds.size === 0
    ? [{ seen: "It holds no world yet" }]
    : [{ seen: "The data is sound" }, checkBackups(backups)];
}

export function* checkData(options: FolderOptions, isRunning: boolean): Generator<Finding> {
  const paths = dataPathsOf(options);
  const { data, backups } = paths;
  yield* checkFolder("data folder", data, "--data", true);
  if (whyUnwritable(data) === undefined) yield* checkOwner(data, isRunning);
  const store = attempt(() => checkStore(paths));
  if (store instanceof Refusal) {
    const fix = "Run the newest Keyhole, as the user who owns the folder";
    yield { seen: `The data could not be checked: ${store.message}`, fix };
  } else yield* store;
  if (backups !== join(data, BACKUPS))
    yield* [...checkFolder("backup folder", backups, "--backups", false)].filter(isProblem);
}
