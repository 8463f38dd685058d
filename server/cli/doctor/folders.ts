// Where a folder lies. It need not exist yet.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

/** As the services name their folders. The last two are iCloud's, and where macOS keeps the others. */
const SYNCED_NAMES =
  /^((OneDrive|Dropbox)( [-(].*)?|Google ?Drive|My Drive|iCloud ?Drive|Nextcloud|ownCloud|pCloudDrive|Mobile Documents|CloudStorage)$/i;
/** What Dropbox and Syncthing leave at the top of a folder of any name. */
const SYNCED_MARKS = [".dropbox.cache", ".stfolder"];

const upFrom = (path: string): string[] => (dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))]);

export const nearestExisting = (path: string): string => upFrom(path).find((each) => existsSync(each)) ?? path;

/** It and all that hold it, as it is written and with links followed. */
function foldersAround(path: string): string[] {
  const existing = nearestExisting(path);
  const real = existsSync(existing) ? join(realpathSync(existing), relative(existing, path)) : path;
  return [...upFrom(path), ...upFrom(real)];
}

const holds = (folder: string, names: readonly string[]): boolean =>
  names.some((name) => existsSync(join(folder, name)));

export const foundryDataAround = (path: string): string | undefined =>
  foldersAround(path).find((folder) => holds(folder, ["worlds"]) && holds(folder, ["systems", "modules"]));

export const syncedFolderAround = (path: string): string | undefined =>
  foldersAround(path).find((folder) => SYNCED_NAMES.test(basename(folder)) || holds(folder, SYNCED_MARKS));
