import { join } from "node:path";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { replay, type TickRecord } from "../../game/world/world.ts";
import { dataPathsOf } from "../../node/maintenance/data-paths.ts";
import { checkIntegrity, storeIsDamaged, worldIsDamaged } from "../../node/maintenance/integrity-check.ts";
import { Backups, partsOf, type Backup } from "../../node/store/backups.ts";
import { RESTORE_ADVICE } from "../../node/store/damage.ts";
import { doing, hasBeenUsed } from "../../node/store/folder.ts";
import { damagedUploads } from "../../node/store/restore.ts";
import { Store } from "../../node/store/store.ts";
import type { FolderOptions } from "../common/options.ts";
import { describeBackup, describeWorld } from "../common/store-summaries.ts";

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
