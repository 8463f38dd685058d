import { keyOf, type Data } from "../../../schemas/foundry-data/documents.ts";
import type { Edit } from "../../../schemas/wire/messages.ts";
import { planUndo } from "../../game/undo/candidates.ts";
import type { World } from "../../game/world/world.ts";
import { dataOf } from "../../vault/staging.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Committing } from "../../basics/commits.ts";

const FOUNDRY_SECRET_DOOR = 2;

/**
 * Play owns where tokens stand and how doors are, but only a document says what is hidden or secret. So those get a new
 * revision, in the tick of the undo and before it. A stop between the two commits leaves the undo still on offer.
 */
export function* restoreSecrets(world: World, vault: Vault, request: number, actId: number): Committing {
  const act = planUndo(world, actId)?.acts[0];
  const documents = act && vault.state.protections.get(act.stage)?.documents;
  if (!act || !documents) return;
  const edit = (key: string, change: Data): Edit[] => {
    const head = documents.get(key);
    return head?.json
      ? [{ key, json: JSON.stringify({ ...dataOf(head), ...change }), base: head.revision, placed: false }]
      : [];
  };
  const unmasked = act.type === "secret-door" && act.reveals.length === 0 ? act.doors : [];
  const edits = [
    ...(act.type === "unhide" ? act.tokens : []).flatMap((token) => edit(keyOf("tokens", token.id), { hidden: true })),
    ...unmasked.flatMap((door) => edit(keyOf("walls", door.id), { door: FOUNDRY_SECRET_DOOR })),
  ];
  if (edits.length > 0)
    yield* vault.carryOut(request, { kind: "WriteDocuments", protection: act.stage, edits }, vault, () => undefined);
}
