// Who is at the table, and which scenes they are at.
import type { KnowledgeEvent } from "../knowledge/events.ts";
import type { Knowledge } from "../knowledge/state.ts";
import type { TruthEvent } from "../truth/events.ts";
import { isShownTo } from "../truth/parties.ts";
import { sceneOfStage, type Stage, type Truth } from "../truth/state.ts";

export function learnOfRoster(truth: Truth, { players }: Knowledge, event: TruthEvent): KnowledgeEvent[] {
  const activeSceneOf = (player: string): string | null => truth.players.get(player)!.activeScene ?? null;
  if (event.kind === "PlayersSent") {
    const { scene } = event;
    return event.players.map((player) => ({ kind: "JourneyMade", player, scene, activeScene: activeSceneOf(player) }));
  }
  return (event.kind === "RosterSet" ? event.seats : []).flatMap(({ id: player }): KnowledgeEvent[] => {
    if (!players.has(player)) return [{ kind: "PlayerAdded", player }];
    const { journey } = players.get(player)!;
    return journey && journey.activeScene !== activeSceneOf(player) ? [{ kind: "JourneyEnded", player }] : [];
  });
}

/** What a player knows of a stage before they have perceived anything: its size, and which tokens are theirs. */
export function showStage(knowledge: Knowledge, stage: Stage, player: string): KnowledgeEvent[] {
  if (knowledge.players.get(player)!.stages.has(stage.id)) return [];
  const { width, height, gridSize } = sceneOfStage(stage);
  const ownTokens = [...stage.tokens.values()]
    .filter(({ owners, hidden }) => owners.includes(player) && !hidden)
    .map(({ id }) => id);
  return [{ kind: "StageShown", player, stage: stage.id, canvas: { width, height, gridSize }, ownTokens }];
}

export const showStages = (truth: Truth, knowledge: Knowledge): KnowledgeEvent[] =>
  [...truth.stages.values()].flatMap((stage) =>
    [...truth.players.values()]
      .filter((player) => isShownTo(stage, player))
      .flatMap(({ id }) => showStage(knowledge, stage, id)),
  );
