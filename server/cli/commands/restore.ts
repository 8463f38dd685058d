import { existsSync } from "node:fs";
import { join } from "node:path";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { counted } from "../../game/scene/fields.ts";
import { dataPathsOf } from "../../node/maintenance/data-paths.ts";
import { checkIntegrity, type IntegrityReport } from "../../node/maintenance/integrity-check.ts";
import { Backups, type Backup } from "../../node/store/backups.ts";
import { BACKUPS, doing, hasBeenUsed } from "../../node/store/folder.ts";
import { DataLock } from "../../node/store/locks.ts";
import { damagedUploads, restoreStore, restoreUpload, type RestorePlan } from "../../node/store/restore.ts";
import { Store } from "../../node/store/store.ts";
import type { FolderOptions } from "../common/options.ts";
import { describeBackup, describeWorld } from "../common/store-summaries.ts";

const NO_STORE: IntegrityReport = {
  opens: false,
  safeLengths: {},
  damage: "there is none",
  mayBeBehind: false,
  areTablesSound: false,
  worlds: new Map(),
};

function plansFor(
  report: IntegrityReport,
  all: readonly Backup[],
  wanted: Backup | null,
  only?: string[],
): RestorePlan[] {
  const idsIn = (from?: Backup | null): string[] => from?.worlds.map(({ id }) => id) ?? [];
  const unknown = only?.find((world) => !idsIn(wanted).includes(world));
  if (unknown !== undefined)
    throw new Refusal(`that backup has no world ${quoted(unknown)}; it has ${idsIn(wanted).join(", ")}`);
  const goingBack = only ?? idsIn(wanted);
  const lost = report.damage === null ? [] : idsIn(all[0]);
  return [...new Set([...report.worlds.keys(), ...lost, ...goingBack])].map((world) => {
    const goesBack = goingBack.includes(world);
    const saved = (goesBack ? [wanted!] : all).flatMap(({ worlds }) => worlds.filter(({ id }) => id === world));
    return { world, goesBack, mayBeBehind: report.mayBeBehind, saved };
  });
}

async function restoreLocked(data: string, backups: Backups, number?: number, only?: string[]): Promise<void> {
  // Without its backups, a damaged world would be cut short at the damage.
  if (backups.folder !== join(data, BACKUPS) && !existsSync(backups.folder)) {
    throw new Refusal(
      `${quoted(backups.folder)} is not there, so nothing was changed; plug in its disk, or give another folder with --backups`,
    );
  }
  const all = doing(`read ${quoted(backups.folder)}`, () => backups.all());
  const wanted = number === undefined ? null : backups.read(number);
  if (number !== undefined && wanted === null)
    throw new Refusal(`${quoted(backups.folder)} has no sound backup ${number}; "keyhole verify" lists what it has`);
  const worlds = all[0]?.worlds.map(({ id }) => id);
  const report = hasBeenUsed(data) ? checkIntegrity(data, "restore", worlds) : NO_STORE;
  if (!report.opens && all.length === 0) {
    throw new Refusal(
      `there is no backup in ${quoted(backups.folder)}; if yours are elsewhere, give their folder with --backups. ` +
        "Without one, serve a new folder with --data, and recover each scene from its copy in Foundry",
    );
  }
  const plans = plansFor(report, all, wanted, only);
  const uploads = plans.flatMap(({ saved: [newest] }) => (newest ? damagedUploads(data, newest) : []));
  const isSound = report.damage === null && [...report.worlds.values()].every((cause) => cause === null);
  if (isSound && wanted === null && uploads.length === 0) {
    console.log('Nothing is damaged, so nothing was changed. To go back to a backup, run "keyhole restore NUMBER".');
    for (const each of all.toReversed()) console.log(describeBackup(each));
    return;
  }

  const aside = join(data, "replaced", new Date().toISOString().replace(/[:.]/g, "-"));
  const inData = <Result>(work: () => Result): Result => doing(`restore into ${quoted(data)}`, work);
  if (!isSound || wanted !== null) {
    const store = report.opens ? Store.open(data, true, report.safeLengths) : null;
    const tables = report.areTablesSound ? store!.tableRows() : [];
    const changed = inData(() => restoreStore(data, { store, tables }, backups, plans, aside));
    const restored = Store.open(data, true);
    for (const world of restored.keysOf("worlds")) {
      const isSaved = plans.some((plan) => plan.world === world && plan.saved.length > 0);
      const change = isSaved ? "put back" : "put back to just before the damage, since no backup has it";
      console.log(`${describeWorld(restored, world)}: ${changed.includes(world) ? change : "nothing lost"}`);
    }
    if (changed.length > 0) console.log("Pair again in each world that was put back. Players need do nothing.");
    if (changed.length === 0 && !report.areTablesSound) console.log("Pair again. Players need do nothing.");
    await restored.close();
  }
  for (const upload of uploads) {
    if (!inData(() => restoreUpload(data, upload, backups, aside)))
      console.log(`${upload.path} is damaged in the backup too. It will be uploaded again from Foundry.`);
  }
  if (uploads.length > 0) console.log(`${counted(uploads.length, "uploaded file")} had to be put back.`);
  if (existsSync(aside)) console.log(`What was replaced is kept in ${quoted(aside)}.`);
}

/** Without a number, it puts back only what is damaged. */
export async function restore(
  number: number | undefined,
  options: FolderOptions & { world?: string[] },
): Promise<void> {
  const only = options.world;
  const { data, backups } = dataPathsOf(options);
  if (only !== undefined && number === undefined) throw new Refusal("--world needs the number of a backup");
  const lock = new DataLock(data);
  try {
    await restoreLocked(data, new Backups(backups), number, only);
  } finally {
    lock.release();
  }
}
