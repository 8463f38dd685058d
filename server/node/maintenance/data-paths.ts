// Where a campaign is kept: its data folder, and the folder of its backups.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempt, quoted, Refusal } from "../../basics/refusal.ts";
import { BACKUPS, BACKUPS_NOTE, doing, syncFolder } from "../store/folder.ts";

export interface DataPaths {
  readonly data: string;
  readonly backups: string;
}

/** Unless it is told otherwise, a command looks for backups where the server last put them. */
export function dataPathsOf({ data, backups }: { data: string; backups?: string }): DataPaths {
  const note = join(data, BACKUPS_NOTE);
  const noted = existsSync(note) ? doing(`read ${quoted(note)}`, () => readFileSync(note, "utf8").trim()) : "";
  return { data: resolve(data), backups: resolve(backups ?? (noted || join(data, BACKUPS))) };
}

export function noteBackups({ data, backups }: DataPaths, warn: (problem: string) => void): void {
  const note = join(data, BACKUPS_NOTE);
  const write = (): void => {
    const before = dataPathsOf({ data }).backups;
    if (before === backups) return;
    if (backups !== join(data, BACKUPS)) {
      writeFileSync(note, `${backups}\n`, { flush: true });
      return syncFolder(data);
    }
    // The note is not followed, or a copy of the data folder would rotate the original's backups away.
    rmSync(note);
    warn(`backups now go to the data folder. To send them to ${quoted(before)} as before, give that with --backups`);
  };
  const result = attempt(() => doing("note where the backups are", write));
  if (result instanceof Refusal) warn(result.message);
}
