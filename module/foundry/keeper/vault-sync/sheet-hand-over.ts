// Gives each sheet that an actor holds back to its token once it is safe there: the NPC has been released, or the
// token's scene has been protected.
import { ACTORS, keyOf, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { inBackground } from "../../basics/text.ts";
import { documentAt, isActiveKeeper, onHook, protectionIdOn } from "../../platform/documents.ts";
import { database } from "../../platform/storage/database.ts";
import { HAND_OVER, REPLACING } from "./open-scene-sheets.ts";
import { flagsWithout, heldSheets, isAt, sheetsIn, tokenAt, withSheet, type HeldSheet } from "./token-sheets.ts";
import type { VaultSync } from "./vault-sync.ts";

const RETRY_MS = 5000;

async function handOver(due: HeldSheet): Promise<void> {
  const { actorId, sceneId, tokenId } = due;
  // While Foundry and the vault disagree, this browser may show an actor that is in neither.
  if (protectionIdOn(sceneId) === undefined && (await database.actors([actorId])).length === 0) return;
  const stored = ((await database.scene(sceneId))?.tokens as Data[] | undefined)?.find(({ _id }) => _id === tokenId);
  // The keeper may be editing it meanwhile.
  for (let given: string | undefined, held; (held = sheetsIn(actorId).find(isAt(due))); given = held.sheet) {
    if (held.sheet === given) {
      await documentAt("", keyOf(ACTORS, actorId))!.update({ flags: flagsWithout(actorId, due) }, REPLACING);
      return;
    }
    const { delta } = withSheet(stored ?? tokenAt(due) ?? {}, held);
    const token = documentAt(sceneId, keyOf("tokens", tokenId));
    await token?.update({ actorId, delta }, { ...REPLACING, [HAND_OVER]: true });
  }
}

/** What decides whether a sheet is due, other than the actors' own data. */
const stateOf = (vault: VaultSync): string =>
  JSON.stringify([
    game.users.activeGM?.id,
    vault.transferredSceneId,
    vault.replica.overview === null,
    game.scenes.map(({ id }) => protectionIdOn(id)),
    vault.replica.active.map(({ id, actors }) => [id, actors, vault.whyFrozen(id)]),
  ]);

export function handOverSheets(vault: VaultSync): void {
  let [isWorking, tried, reviewed] = [false, "", ""];
  const isDue = ({ actorId, sceneId }: HeldSheet): boolean =>
    vault.isEditable(sceneId) && (protectionIdOn(sceneId) !== undefined || !vault.isVaulted(actorId));
  async function work(due: readonly HeldSheet[]): Promise<void> {
    isWorking = true;
    try {
      for (const each of due) await handOver(each);
    } finally {
      isWorking = false;
      setTimeout(() => {
        tried = "";
        review();
      }, RETRY_MS);
    }
  }
  function review(): void {
    const due = heldSheets().filter(isDue);
    const places = due.map(({ sceneId, tokenId }) => sceneId + tokenId).join();
    if (isWorking || places === tried || places === "" || !isActiveKeeper()) return;
    tried = places;
    inBackground(work(due));
  }
  // The vault changes in every tick of a walk, and a review reads every actor.
  vault.changed.on(() => {
    if (reviewed !== (reviewed = stateOf(vault))) review();
  });
  for (const hook of ["createActor", "updateActor"]) onHook(hook, review);
}
