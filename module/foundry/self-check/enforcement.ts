// Keeps a keeper's browser from doing what the self-check found that it cannot do.
import { isActorKey, partsOf } from "../../../schemas/foundry-data/documents.ts";
import { isInvestigatorId } from "../combat/encounters.ts";
import type { Keeper } from "../keeper/keeper.ts";
import type { Row } from "../platform/combat.ts";
import { onHook, protectionIdOn } from "../platform/documents.ts";
import type { WriteRequest } from "../platform/socket/socket.ts";
import { entriesOf, rootOf, type Root } from "../platform/socket/write-requests.ts";
import { describeLimit, editing, isLimited, type Limit } from "./limits.ts";

function limitsOn({ key, isWhole }: Root, { operation }: WriteRequest): Limit[] {
  const { collection } = partsOf(key);
  const edit = collection === "tokens" && !isWhole ? "edit-unlinked" : editing(collection);
  return operation.deleteAll ? [edit, "delete-all"] : [edit];
}

/** Throws for a write to the vault that is turned off. The scratch scene is exempt, or no check could lift a limit. */
export function refuseIfLimited({ mirror, replica }: Keeper, request: WriteRequest): void {
  const isVaulted = ({ sceneId, key }: Root): boolean => {
    const holders = isActorKey(key) ? mirror.holdersOf(partsOf(key).id) : [protectionIdOn(sceneId)];
    return replica.active.some(({ id, isScratch }) => !isScratch && holders.includes(id));
  };
  const entries = entriesOf(request);
  // The empty id stands for "all of them".
  const limit = (entries.length > 0 ? entries : [""])
    .flatMap((entry) => rootOf(request, entry) ?? [])
    .filter(isVaulted)
    .flatMap((root) => limitsOn(root, request))
    .find(isLimited);
  if (limit) throw new Error(describeLimit(limit));
}

/** The tracker finds an investigator's token by its actor too, as it does in a player's browser. */
export function limitCombatants(): void {
  onHook("preCreateCombatant", (row: Row) => {
    if (isLimited("combatant-tokens") && protectionIdOn(row.sceneId) !== undefined && isInvestigatorId(row.actorId))
      row.updateSource({ tokenId: null });
  });
}
