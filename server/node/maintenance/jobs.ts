// Checkpoints and backups are made from the disk by a process of their own, so a tick never waits for one.
import { execFile } from "node:child_process";
import { attempt, quoted, Refusal } from "../../basics/refusal.ts";
import { Checkpoints } from "../checkpoints/checkpoints.ts";
import { backUp } from "../store/back-up.ts";
import { Backups } from "../store/backups.ts";
import { Damage } from "../store/damage.ts";
import { doing } from "../store/folder.ts";
import { Store } from "../store/store.ts";
import type { DataPaths } from "./data-paths.ts";
import { maintenanceCommand, storeIsDamaged, worldIsDamaged } from "./integrity-check.ts";

/** These reach the maintenance process along with the server. On Windows it then exits with this code. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const WINDOWS_CTRL_C = 0xc000013a;

export const uploadsAreLeftOut = (backups: string): string =>
  `the disk of ${quoted(backups)} is nearly full, so the backup lacks some pictures or sounds. It has all the scenes`;

/** In the maintenance process. Returns what went wrong. */
export async function runMaintenance(options: string): Promise<string[]> {
  const { data, backups, wantsBackup } = JSON.parse(options) as DataPaths & { wantsBackup: boolean };
  const store = Store.open(data, true);
  const problems: string[] = [];
  if (wantsBackup) {
    const result = attempt(() => backUp(store, new Backups(backups), true));
    if (result instanceof Damage) problems.push(storeIsDamaged(data, result.message));
    else if (result instanceof Refusal) problems.push(`no backup was made: ${result.message}`);
    else {
      problems.push(...[...result.damaged].map(([world, cause]) => worldIsDamaged(world, cause)));
      if (result.uploadsLeftOut > 0) problems.push(uploadsAreLeftOut(backups));
    }
  }
  for (const world of store.keysOf("worlds")) {
    const result = attempt(() => doing("write a checkpoint", () => new Checkpoints(store, world).catchUp()));
    if (result instanceof Damage) problems.push(worldIsDamaged(world, result.message));
    else if (result instanceof Refusal) problems.push(`the next start will be slower: ${result.message}`);
  }
  await store.close();
  return problems;
}

/** Null if it was told to stop. */
export function spawnMaintenance({ data, backups }: DataPaths, wantsBackup: boolean): Promise<string[] | null> {
  const command = maintenanceCommand("maintain", { data, backups, wantsBackup });
  return new Promise((settle) => {
    execFile(process.execPath, command, { windowsHide: true }, (error, stdout) => {
      if (STOP_SIGNALS.includes(error?.signal ?? "") || error?.code === WINDOWS_CTRL_C) return settle(null);
      const failure = `checkpoints and backups have failed. Run "keyhole verify" to check ${quoted(data)}`;
      settle(error ? [failure] : stdout.split("\n").filter(Boolean));
    });
  });
}
