// Gives each sheet that an actor holds back to its token once it is safe there: the NPC has been released, or the
// token's scene has been protected.
import { ACTORS, keyOf, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { inBackground } from "../../basics/text.ts";
import { documentAt, protectionIdOn } from "../../platform/documents.ts";
import { database } from "../../platform/storage/database.ts";
import type { Keeper } from "../keeper.ts";
import { HAND_OVER, REPLACING } from "./open-scene-sheets.ts";
import { flagsWithout, heldSheets, isAt, sheetsIn, tokenAt, withSheet, type HeldSheet } from "./token-sheets.ts";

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

/** Returns what to call after each change in the keeper's browser. */
export function handOverSheets(keeper: Keeper): () => void {
  let [isWorking, tried] = [false, ""];
  const isDue = ({ actorId, sceneId }: HeldSheet): boolean =>
    keeper.isAtRest(sceneId) &&
    (protectionIdOn(sceneId) !== undefined || keeper.mirror.holdersOf(actorId).length === 0);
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
    if (isWorking || places === tried || places === "" || !game.users.activeGM?.isSelf) return;
    tried = places;
    inBackground(work(due));
  }
  return review;
}
