// `keyhole backup`, `verify` and `restore`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { replay, type TickRecord } from "../../game/world/world.ts";
import { backUp } from "../../node/store/back-up.ts";
import { Backups, partsOf, type Backup } from "../../node/store/backups.ts";
import { RESTORE_ADVICE } from "../../node/store/damage.ts";
import { BACKUPS, doing, hasBeenUsed } from "../../node/store/folder.ts";
import { DataLock } from "../../node/store/locks.ts";
import { restoreStore, restoreUpload, damagedUploads, type RestorePlan } from "../../node/store/restore.ts";
import { Store } from "../../node/store/store.ts";
import { replayVault, type VaultRecord } from "../../vault/vault.ts";
import {
  checkIntegrity,
  withCheckedStore,
  storeIsDamaged,
  worldIsDamaged,
  type IntegrityReport,
} from "../../node/maintenance/integrity-check.ts";
import type { FolderOptions } from "../options.ts";
import { uploadsAreLeftOut } from "../../node/maintenance/jobs.ts";
import { dataPathsOf } from "../../node/maintenance/data-paths.ts";
import { localTime } from "../local-time.ts";

const NO_STORE: IntegrityReport = {
  opens: false,
  safeLengths: {},
  damage: "there is none",
  mayBeBehind: false,
  areTablesSound: false,
  worlds: new Map(),
};

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const describeBackup = ({ number, takenAt, isAutomatic, worlds }: Backup): string =>
  `Backup ${number}: ${localTime(takenAt, "short")}, ${counted(worlds.length, "world")}${isAutomatic ? "" : ", kept for good"}`;

function describeWorld(store: Store, world: string): string {
  const { foundryWorld, revision } = replayVault(store.log<VaultRecord>("vaults", world).read());
  const at = store.log<TickRecord>("logs", world).last()?.at;
  const play = at === undefined ? "no play" : `play up to ${localTime(at, "short")}`;
  return `World ${world}${foundryWorld && ` (${quoted(foundryWorld)})`}: ${counted(revision, "revision")}, ${play}`;
}

export function backup(options: FolderOptions): Promise<void> {
  const { data, backups } = dataPathsOf(options);
  return withCheckedStore(data, (store, { areTablesSound, damage }) => {
    if (!areTablesSound) throw new Refusal(storeIsDamaged(data, damage!));
    const { backup: made, damaged, uploadsLeftOut } = backUp(store, new Backups(backups), false);
    console.log(`${describeBackup(made!)}, in ${quoted(backups)}`);
    for (const [world, cause] of damaged)
      throw new Refusal(`it lacks what is new, since ${worldIsDamaged(world, cause)}`);
    if (uploadsLeftOut > 0) throw new Refusal(uploadsAreLeftOut(backups));
  });
}

/** Returns the first thing that is wrong, if any is. */
async function verifyStore(data: string, latest: Backup | undefined): Promise<string | undefined> {
  const { damage, worlds } = checkIntegrity(data, "read");
  const troubles = damage === null ? [] : [storeIsDamaged(data, damage)];
  const store = damage === null ? Store.open(data, true) : null;
  for (const [world, cause] of worlds) {
    if (cause !== null) {
      console.log(`World ${world}: DAMAGED, ${cause}`);
      troubles.push(worldIsDamaged(world, cause));
    } else if (store) {
      replay(store.log<TickRecord>("logs", world).read());
      console.log(`${describeWorld(store, world)}: sound`);
    }
  }
  await store?.close();
  for (const { path } of latest?.worlds.flatMap((world) => damagedUploads(data, world)) ?? []) {
    console.log(`${path}: DAMAGED or missing`);
    troubles.push(`a picture or sound is damaged or missing. ${RESTORE_ADVICE}`);
  }
  return troubles[0];
}

export async function verify(options: FolderOptions): Promise<void> {
  const { data, backups: folder } = dataPathsOf(options);
  const backups = new Backups(folder);
  const numbers = doing(`read ${quoted(folder)}`, () => backups.numbers());
  let trouble = hasBeenUsed(data) || numbers.length === 0 ? await verifyStore(data, backups.all()[0]) : undefined;
  for (const number of numbers.toReversed()) {
    const each = backups.read(number);
    const isSound = each !== null && partsOf(each).every((part) => backups.has(part));
    // A running server may have just rotated it out.
    if (!backups.numbers().includes(number)) continue;
    console.log(`${each ? describeBackup(each) : `Backup ${number}`}: ${isSound ? "sound" : "DAMAGED"}`);
    if (!isSound)
      trouble ??= `backup ${number} is damaged. "keyhole backup" makes a sound one, and mends the others where it can. If this one stays damaged, delete ${quoted(join(folder, `${number}.json`))}`;
  }
  if (numbers.length === 0) console.log(`There is no backup in ${quoted(folder)}.`);
  if (trouble !== undefined) throw new Refusal(trouble);
}

function plansFor(
  findings: IntegrityReport,
  all: readonly Backup[],
  wanted: Backup | null,
  only?: string[],
): RestorePlan[] {
  const idsIn = (from?: Backup | null): string[] => from?.worlds.map(({ id }) => id) ?? [];
  const unknown = only?.find((world) => !idsIn(wanted).includes(world));
  if (unknown !== undefined)
    throw new Refusal(`that backup has no world ${quoted(unknown)}; it has ${idsIn(wanted).join(", ")}`);
  const goingBack = only ?? idsIn(wanted);
  const lost = findings.damage === null ? [] : idsIn(all[0]);
  return [...new Set([...findings.worlds.keys(), ...lost, ...goingBack])].map((world) => {
    const goesBack = goingBack.includes(world);
    const saved = (goesBack ? [wanted!] : all).flatMap(({ worlds }) => worlds.filter(({ id }) => id === world));
    return { world, goesBack, mayBeBehind: findings.mayBeBehind, saved };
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
  const findings = hasBeenUsed(data) ? checkIntegrity(data, "restore", worlds) : NO_STORE;
  if (!findings.opens && all.length === 0) {
    throw new Refusal(
      `there is no backup in ${quoted(backups.folder)}; if yours are elsewhere, give their folder with --backups. ` +
        "Without one, serve a new folder with --data, and recover each scene from its copy in Foundry",
    );
  }
  const plans = plansFor(findings, all, wanted, only);
  const uploads = plans.flatMap(({ saved: [newest] }) => (newest ? damagedUploads(data, newest) : []));
  const isSound = findings.damage === null && [...findings.worlds.values()].every((cause) => cause === null);
  if (isSound && wanted === null && uploads.length === 0) {
    console.log('Nothing is damaged, so nothing was changed. To go back to a backup, run "keyhole restore NUMBER".');
    for (const each of all.toReversed()) console.log(describeBackup(each));
    return;
  }

  const aside = join(data, "replaced", new Date().toISOString().replace(/[:.]/g, "-"));
  const inData = <Result>(work: () => Result): Result => doing(`restore into ${quoted(data)}`, work);
  if (!isSound || wanted !== null) {
    const store = findings.opens ? Store.open(data, true, findings.safeLengths) : null;
    const tables = findings.areTablesSound ? store!.tableRows() : [];
    const changed = inData(() => restoreStore(data, { store, tables }, backups, plans, aside));
    const restored = Store.open(data, true);
    for (const world of restored.keysOf("worlds")) {
      const isSaved = plans.some((plan) => plan.world === world && plan.saved.length > 0);
      const change = isSaved ? "put back" : "put back to just before the damage, since no backup has it";
      console.log(`${describeWorld(restored, world)}: ${changed.includes(world) ? change : "nothing lost"}`);
    }
    if (changed.length > 0) console.log("Pair again in each world that was put back. Players need do nothing.");
    if (changed.length === 0 && !findings.areTablesSound) console.log("Pair again. Players need do nothing.");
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
export async function restore(options: FolderOptions, number?: number, only?: string[]): Promise<void> {
  const { data, backups } = dataPathsOf(options);
  if (only !== undefined && number === undefined) throw new Refusal("--world needs the number of a backup");
  const lock = new DataLock(data);
  try {
    await restoreLocked(data, new Backups(backups), number, only);
  } finally {
    lock.release();
  }
}
