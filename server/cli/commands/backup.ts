import { quoted, Refusal } from "../../basics/refusal.ts";
import { dataPathsOf } from "../../node/maintenance/data-paths.ts";
import { storeIsDamaged, withCheckedStore, worldIsDamaged } from "../../node/maintenance/integrity-check.ts";
import { uploadsAreLeftOut } from "../../node/maintenance/jobs.ts";
import { backUp } from "../../node/store/back-up.ts";
import { Backups } from "../../node/store/backups.ts";
import type { FolderOptions } from "../common/options.ts";
import { describeBackup } from "../common/store-summaries.ts";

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
