// What a card calls someone, for one viewer.
import type { Figure } from "../../../schemas/wire/messages.ts";
import type { PlayerKnowledge } from "../knowledge/state.ts";

/** Empty for "a shape". An NPC on a stage is named only in sight, or a card would tell it from one that looks the same. */
export function nameFor(known: PlayerKnowledge, { publicName, players, stage, token = "" }: Figure): string {
  if (stage === undefined || players.length > 0) return publicName;
  const viewer = known.stages.get(stage);
  const alias = viewer?.tokenAliases.get(token);
  return (viewer?.inSight.some(({ id }) => id === alias) && viewer.attributes.get(alias!)?.value.name) || "";
}
