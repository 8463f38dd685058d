import { attempt, Refusal } from "../../basics/refusal.ts";
import { decideCatchUp } from "../../game/play/apply-documents.ts";
import type { TruthEvent } from "../../game/truth/events.ts";
import { sceneOfStage, type Truth } from "../../game/truth/state.ts";
import { stageFrom } from "../../vault/staging.ts";
import type { VaultState } from "../../vault/state.ts";
import { NO_FOUNDRY, withoutFoundry } from "../../standalone/stage.ts";

export const isBehind = (truth: Truth, vault: VaultState): boolean =>
  [...vault.protections].some(
    ([id, { phase, revision }]) => truth.stages.get(id)?.revision !== (phase === "protected" ? revision : undefined),
  );

/**
 * What it takes for the stages to be the vault's protected scenes. It follows from the two states alone,
 * so a stop between the vault's commit and the game's loses nothing.
 */
export function newsFrom(vault: VaultState, truth: Truth): TruthEvent[] {
  // A restore may have had to cut the vault's log, and not the game's.
  const lost = [...truth.stages.values()].filter(({ id, revision }) => revision !== null && !vault.protections.has(id));
  const news = [...vault.protections].flatMap(([id, protection]): TruthEvent[] => {
    const stage = truth.stages.get(id);
    if (protection.phase !== "protected") return stage ? [{ kind: "StageClosed", stage: id }] : [];
    // What format 1 imported lacks some of what hides a token, so it is imported again.
    if (stage?.revision === protection.revision && sceneOfStage(stage).covers) return [];
    // The vault stores nothing unplayable, but a later Keyhole might be stricter. The scene can still be released.
    const documented = attempt(() => stageFrom(protection));
    if (documented instanceof Refusal) return [];
    const isStandalone = protection.begun.generation === NO_FOUNDRY;
    return decideCatchUp(stage, isStandalone ? withoutFoundry(protection, documented, stage) : documented);
  });
  return [...lost.map(({ id }): TruthEvent => ({ kind: "StageClosed", stage: id })), ...news];
}
