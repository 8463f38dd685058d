// What a player knew of a scene's last stage, carried over to its new one. Of the new stage only its size, its grid
// and where its map lies can show.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import type { Occluder } from "../../../geometry/walls/occluder.ts";
import { boxAround, type Segment } from "../../../geometry/basics/point.ts";
import { cellsTouching, movedSegment, type Resizing } from "../../../geometry/cells/resampling.ts";
import type { Video } from "../../../schemas/wire/messages.ts";
import { strayOf, toleranceOf } from "../play/resume-stage.ts";
import { sceneOfStage, type Floor, type Stage } from "../truth/state.ts";
import { ONLY_LEVEL } from "../scene/model.ts";
import { setPrivateCells, mergeMap } from "./map.ts";
import { copyOfMap, type FloorMap, type KnownFloor } from "../knowledge/known-floor.ts";
import type { StageKnowledgeEvent } from "../knowledge/stage-events.ts";
import { resizedMap } from "../knowledge/resizing.ts";
import { listOf, type StageKnowledge } from "../knowledge/player.ts";

/** The level that Foundry v14 gives to a scene which had none. */
const FIRST_LEVEL = "defaultLevel0000";

/** A level that has been deleted stays on their map, as it would have in play. */
function levelNow(stage: Stage, level: string): string {
  if (level !== ONLY_LEVEL) return level;
  return stage.floors.has(FIRST_LEVEL) ? FIRST_LEVEL : sceneOfStage(stage).level;
}

/** Doors are known by place, and Foundry rounds those that it moves. A wall counts too, as the door may now be one. */
function nearestWall(floor: Floor | undefined, place: Segment, resizing: Resizing): Occluder | undefined {
  const most = toleranceOf(resizing);
  return floor?.occluders
    .near(boxAround([place.a, place.b], most))
    .filter((wall) => strayOf(wall, place) <= most)
    .sort((one, other) => strayOf(one, place) - strayOf(other, place))[0];
}

function movedVideo({ src, corner, width, height }: Video, resizing: Resizing): Video {
  const { a, b } = movedSegment({ a: corner, b: { x: corner.x + width, y: corner.y + height } }, resizing);
  return { src, corner: a, width: b.x - a.x, height: b.y - a.y };
}

const branchKept = (level: string, { explored, wallEdges, doors, things }: FloorMap): StageKnowledgeEvent => ({
  kind: "BranchKept",
  level,
  explored: packCells(explored),
  wallEdges,
  doors: [...doors.values()],
  things: things.flatMap(({ thing, cells }) => (cells.isEmpty ? [] : { thing, cells: packCells(cells) })),
});

export interface StageChange {
  readonly last: Stage;
  readonly stage: Stage;
  readonly resizing: Resizing;
}

function* rememberFloor(
  { last, stage, resizing }: StageChange,
  old: KnownFloor,
  known: StageKnowledge,
): Generator<StageKnowledgeEvent> {
  const [before, scene, level] = [sceneOfStage(last), sceneOfStage(stage), levelNow(stage, old.level)];
  yield {
    kind: "FloorDescribed",
    level,
    name: old.name,
    elevation: Math.round((old.elevation * scene.pixelsPerUnit) / before.pixelsPerUnit) + 0,
    video: old.video && movedVideo(old.video, resizing),
  };
  const floor = known.floors.get(level)!;
  const placing = (place: Segment): Segment => {
    const { a, b } = nearestWall(stage.floors.get(level), place, resizing) ?? place;
    return { a, b };
  };
  const maps = [...old.branches, copyOfMap(old)].map((map) => resizedMap(map, resizing, placing));
  // A reset in Foundry leaves a branch behind, as one in Keyhole does.
  const isReset = before.frame !== undefined && (scene.fogResetAt ?? 0) > (before.fogResetAt ?? 0);
  if (!isReset) yield* mergeMap(scene, floor, maps.pop()!);
  for (const map of maps) yield branchKept(level, map);
  yield* setPrivateCells(floor, cellsTouching(old.privateCells, resizing));
}

export function* remember(
  change: StageChange,
  old: StageKnowledge,
  known: StageKnowledge,
): Generator<StageKnowledgeEvent> {
  const { stage } = change;
  for (const floor of old.floors.values()) if (!floor.isForgotten) yield* rememberFloor(change, floor, known);
  if (old.inView !== null && !old.inView.isForgotten) {
    const ownLevels = Object.entries(old.ownLevels).map(([token, level]) => [token, levelNow(stage, level)] as const);
    yield { kind: "FloorLookedAt", level: levelNow(stage, old.inView.level), ownLevels: Object.fromEntries(ownLevels) };
    yield { kind: "ListPerceived", list: "Lamps", value: { darkness: listOf(old, "Lamps").darkness, lamps: [] } };
  }
  for (const [token, alias] of old.tokenAliases) {
    const seen = old.attributes.get(alias);
    // Its art is named anew when it is next seen.
    if (seen && !seen.isForgotten)
      yield { kind: "TokenDescribed", token, attributes: { ...seen.value, portrait: null } };
  }
}
