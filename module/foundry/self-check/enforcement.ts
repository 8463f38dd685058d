// Keeps a keeper's browser from doing what the self-check found that it cannot do.
import { partsOf } from "../../../schemas/foundry-data/documents.ts";
import { isInvestigatorId } from "../combat/encounters.ts";
import type { VaultSync } from "../keeper/vault-sync/vault-sync.ts";
import type { Row } from "../platform/combat.ts";
import { onHook, protectionIdOn } from "../platform/documents.ts";
import type { WriteRequest, WriteStage } from "../platform/socket/socket.ts";
import { entriesOf, rootOf, type Root } from "../platform/socket/write-requests.ts";
import { describeLimit, editing, isLimited, type Limit } from "./limits.ts";

function limitsOn({ key, isWhole }: Root, { operation }: WriteRequest): Limit[] {
  const { collection } = partsOf(key);
  const edit = collection === "tokens" && !isWhole ? "edit-unlinked" : editing(collection);
  return operation.deleteAll ? [edit, "delete-all"] : [edit];
}

function limitOn(vault: VaultSync, request: WriteRequest): Limit | undefined {
  // The scratch scene is exempt, or no check could lift a limit.
  const isVaulted = (root: Root): boolean => {
    const holders = vault.protectionsOf(root);
    return vault.replica.active.some(({ id, isScratch }) => !isScratch && holders.includes(id));
  };
  const entries = entriesOf(request);
  // The empty id stands for "all of them".
  return (entries.length > 0 ? entries : [""])
    .flatMap((entry) => rootOf(request, entry) ?? [])
    .filter(isVaulted)
    .flatMap((root) => limitsOn(root, request))
    .find(isLimited);
}

/** Refuses a write to the vault that is turned off. */
export const limitsStage = (vault: VaultSync): WriteStage => ({
  concerns: (request) => limitOn(vault, request) !== undefined,
  write: (request) => Promise.reject(new Error(describeLimit(limitOn(vault, request)!))),
});

/** The tracker finds an investigator's token by its actor too, as it does in a player's browser. */
export function limitCombatants(): void {
  onHook("preCreateCombatant", (row: Row) => {
    if (isLimited("combatant-tokens") && protectionIdOn(row.sceneId) !== undefined && isInvestigatorId(row.actorId))
      row.updateSource({ tokenId: null });
  });
}
