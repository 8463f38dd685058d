// Brings what players remember of a scene onto its new stage, by new events, and tells the keeper what it could not.
import { cellsBefore, type Rectangle } from "../../../geometry/cells/resampling.ts";
import type { MapLoss } from "../../../schemas/wire/messages.ts";
import { forPlayer } from "../knowledge/events.ts";
import { remember, type StageChange } from "../learning/from-last-stage.ts";
import { layoutOf, UNMOVED } from "../knowledge/resizing.ts";
import { showStage } from "../learning/roster.ts";
import { knowledgeByPlayer } from "../knowledge/state.ts";
import type { StageKnowledge } from "../knowledge/player.ts";
import { canvasCells } from "../perception/lamps.ts";
import { decideResumption, isOutOfLine } from "../play/resume-stage.ts";
import { sceneOfStage, type Stage } from "../truth/state.ts";
import type { FloorScene } from "../scene/model.ts";
import type { Recorder } from "./world.ts";

/** Format 1 did not store where the map lay, so it can only be taken to lie as before on a canvas of the same size. */
function framesOf(before: FloorScene, now: FloorScene): [Rectangle, Rectangle] | null {
  if (before.frame && now.frame) return [before.frame, now.frame];
  return before.width === now.width && before.height === now.height ? [UNMOVED, UNMOVED] : null;
}

const hasMap = ({ floors }: StageKnowledge): boolean =>
  [...floors.values()].some(({ fog }) => !fog.explored.cells.isEmpty);

function isCutOff({ stage, resizing }: StageChange, { floors }: StageKnowledge): boolean {
  const kept = cellsBefore(canvasCells(sceneOfStage(stage)), resizing);
  return [...floors.values()].some(({ fog }) => !fog.explored.cells.without(kept).isEmpty);
}

function carryMaps(recorder: Recorder, last: Stage, stage: Stage): MapLoss[] {
  const { knowledge } = recorder.world;
  const byPlayer = knowledgeByPlayer(knowledge, last.id);
  const mapped = byPlayer.map(([, old]) => old).filter(hasMap);
  const frames = framesOf(sceneOfStage(last), sceneOfStage(stage));
  if (frames === null) return mapped.length > 0 ? ["unplaced"] : [];
  const changeFor = ({ canvas }: StageKnowledge): StageChange => ({
    last,
    stage,
    resizing: { from: layoutOf(canvas, frames[0]), to: layoutOf(sceneOfStage(stage), frames[1]) },
  });
  for (const [player, old] of byPlayer) {
    recorder.learn(showStage(knowledge, stage, player));
    const known = knowledge.players.get(player)!.stages.get(stage.id)!;
    recorder.learn(forPlayer(player, stage.id, remember(changeFor(old), old, known)));
  }
  const losses: MapLoss[] = mapped.some((old) => isCutOff(changeFor(old), old)) ? ["cut-off"] : [];
  if (mapped[0] && isOutOfLine(last, stage, changeFor(mapped[0]).resizing)) losses.push("out-of-line");
  return losses;
}

/** For a stage that has just been opened and set, before anyone has looked at it. */
export function carryOver(recorder: Recorder, id: string): void {
  const { stages, lastStages } = recorder.world.truth;
  const stage = stages.get(id)!;
  const last = lastStages.get(sceneOfStage(stage).id);
  if (last === undefined) return;
  recorder.happen([decideResumption(last, stage)]);
  // After a release that was given up, the stage has the same id, and so they still know it.
  const losses = last.id === id ? [] : carryMaps(recorder, last, stage);
  recorder.happen(losses.map((loss) => ({ kind: "MapLossNoted", stage: id, loss })));
}
