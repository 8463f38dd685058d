// The lines that `backup`, `verify` and `restore` have in common.
import { quoted } from "../../basics/refusal.ts";
import { counted } from "../../game/scene/fields.ts";
import type { TickRecord } from "../../game/world/world.ts";
import type { Backup } from "../../node/store/backups.ts";
import { Store } from "../../node/store/store.ts";
import { replayVault, type VaultRecord } from "../../vault/vault.ts";
import { localTime } from "./text.ts";

export const describeBackup = ({ number, takenAt, isAutomatic, worlds }: Backup): string =>
  `Backup ${number}: ${localTime(takenAt, "short")}, ${counted(worlds.length, "world")}${isAutomatic ? "" : ", kept for good"}`;

export function describeWorld(store: Store, world: string): string {
  const { foundryWorld, revision } = replayVault(store.log<VaultRecord>("vaults", world).read());
  const at = store.log<TickRecord>("logs", world).last()?.at;
  const play = at === undefined ? "no play" : `play up to ${localTime(at, "short")}`;
  return `World ${world}${foundryWorld && ` (${quoted(foundryWorld)})`}: ${counted(revision, "revision")}, ${play}`;
}
