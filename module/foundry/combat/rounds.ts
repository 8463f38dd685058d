// Tells the authority of each round that a keeper advances, which gives every fighter their actions.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { inBackground } from "../basics/text.ts";
import type { Keeper } from "../keeper/keeper.ts";
import { viewedSceneId } from "../platform/documents.ts";
import { isActiveKeeper, onHook, tokensIn, type Encounter, type FightActor } from "./encounters.ts";
import { fightersOf, rereadDex } from "./fighters.ts";
import { actionsFrom } from "./order.ts";

function beginRound(keeper: Keeper, round: string, actors: readonly (FightActor | null)[]): Promise<unknown> {
  const fighters = [...new Set(actors)]
    .filter((actor) => actor !== null)
    .map(({ uuid, hasPlayerOwner, system }) => ({
      figure: uuid,
      actions: hasPlayerOwner ? 1 : actionsFrom(system.special?.attacksPerRound),
    }));
  return keeper.command({ kind: "BeginRound", round, fighters });
}

export function watchRounds(keeper: Keeper): void {
  onHook("updateCombat", (encounter: Encounter, changes: Data, options: Data, userId: string) => {
    // A player may end their own turn, and must not earn more contests by it.
    if (!game.users.get(userId)?.isGM || !("round" in changes || "turn" in changes)) return;
    // The turn only followed its combatant through a change of order, which a player's gun can cause.
    if (options.turnEvents === false && !("round" in changes)) return;
    rereadDex();
    if (encounter.round < 1 || !isActiveKeeper() || !keeper.isReady) return;
    const actors = fightersOf(encounter).map(({ actor }) => actor);
    inBackground(beginRound(keeper, `${encounter.id} ${encounter.round}`, actors));
  });
}

/** For a fight or a chase without the tracker. */
export function beginUntrackedRound(keeper: Keeper): Promise<unknown> {
  const sceneId = viewedSceneId();
  const actors = sceneId
    ? tokensIn(sceneId).map(({ actor }) => actor)
    : (game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner) as unknown as FightActor[]);
  return beginRound(keeper, foundry.utils.randomID(), actors);
}
