// Takes a reveal back by new events, so the log keeps what was seen. It makes no sound, draws no die, and teaches
// nothing to a player who was no witness.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { Revelation } from "../../../schemas/wire/messages.ts";
import type { Act } from "../knowledge/acts.ts";
import { confide, forget } from "../learning/map.ts";
import { doorLesson } from "../learning/doors.ts";
import { taughtTo } from "../knowledge/events.ts";
import type { Lesson } from "../knowledge/lessons.ts";
import { lookAgain } from "../learning/sight.ts";
import { hasSeen, viewersOf, type Viewer } from "../knowledge/state.ts";
import { placeKey } from "../knowledge/known-floor.ts";
import { Refusal } from "../../basics/refusal.ts";
import { Doors } from "../truth/doors.ts";
import type { TruthEvent } from "../truth/events.ts";
import { wallOn, type Truth, type Stage } from "../truth/state.ts";
import type { TickRecorder } from "../recording/tick-recorder.ts";
import { revelationOf, unravel, type Unravelling } from "./candidates.ts";

/** Each event must be applied before the next is asked for. */
function* putBack({ stage, acts, poses }: Unravelling): Generator<TruthEvent> {
  yield { kind: "RevealUndone", stage: stage.id, act: acts[0]!.id };
  for (const [token, to] of poses) yield { kind: "TokenPutBack", stage: stage.id, token, to };
  for (const { deed, doors, reveals } of acts.toSorted((one, other) => one.id - other.id)) {
    for (const { id, was } of deed === "door" ? doors : [])
      if (wallOn(stage, id)?.door?.state === "open") yield { kind: "DoorSet", stage: stage.id, wall: id, state: was };
    for (const added of reveals) {
      const now = stage.reveals.find(({ secret, id }) => secret === added.secret && id === added.id)?.players ?? [];
      const players = now.filter((player) => !added.players.includes(player));
      yield { kind: "RevealSet", stage: stage.id, revealed: { ...added, players } };
    }
  }
}

/** Walls and doors go back to how they were known. The act's own door is remembered as it would have been seen. */
function* mendScenery(stage: Stage, player: string, known: Viewer, act: Act): Generator<Lesson> {
  for (const [level, { wallsGone, wallsFound, doorsSeen }] of act.witnesses.get(player)!.floors) {
    const [floor, charted] = [stage.floors.get(level), known.floors.get(level)!];
    if (floor === undefined) continue;
    if (wallsGone.length + wallsFound.length > 0)
      yield { kind: "WallsLearned", level, found: wallsGone, gone: wallsFound };
    for (const { place, was } of doorsSeen.toReversed()) {
      const door = charted.doors.get(placeKey(place));
      if (door) yield was ? doorLesson(level, was, was.seen.state) : doorLesson(level, door, null);
    }
    for (const { place } of act.doors) {
      const [door, there] = [charted.doors.get(placeKey(place)), new Doors(stage, floor, player).at(place)];
      // What has become of a plain door since, they must see for themselves.
      const wasSecret = act.deed === "secret-door" || door?.secret !== null;
      if (door && wasSecret && there.length === 0) yield doorLesson(level, door, null);
      else if (door?.seen.state === "open" && act.deed === "door") yield doorLesson(level, door, "closed");
    }
  }
}

function* unlearn(truth: Truth, stage: Stage, player: string, known: Viewer, acts: readonly Act[]): Generator<Lesson> {
  for (const act of acts.toSorted((one, other) => other.id - one.id)) yield* mendScenery(stage, player, known, act);
  // First, because what is still in view stays.
  yield* lookAgain(truth, stage, player, known);
  const testimonies = acts.map(({ witnesses }) => witnesses.get(player)!);
  for (const [level, charted] of known.floors) {
    const cells = CellSet.unionOf(testimonies.flatMap(({ floors }) => floors.get(level)?.cells ?? []));
    const floor = stage.floors.get(level);
    if (cells.isEmpty || floor === undefined) continue;
    if (charted.branches.length > 0) yield { kind: "BranchesPruned", level, cells: packCells(cells) };
    yield* confide(charted, charted.confided.without(cells));
    yield* forget(floor.scene, charted, cells);
    const isBlank = charted.fog.explored.cells.isEmpty && charted.branches.every(({ explored }) => explored.isEmpty);
    if (isBlank && charted !== known.inView) yield { kind: "FloorForgotten", level };
  }
  for (const { id: token, isFirstSight } of testimonies.flatMap(({ tokens }) => tokens)) {
    const isInSight = known.inSight.some(({ id }) => id === known.tokenAliases.get(token));
    if (isFirstSight && !isInSight && hasSeen(known, token)) yield { kind: "TokenForgotten", token };
  }
}

/** Returns what was undone, and who had seen it. Throws a Refusal, having changed nothing. */
export function undoReveal(recorder: TickRecorder, id: number): Revelation {
  const { world } = recorder;
  const unravelling = unravel(world, id);
  if (unravelling === null) throw new Refusal("that reveal has been undone already, or can be no longer");
  const { stage, acts } = unravelling;
  const revelation = revelationOf(world, unravelling);
  recorder.unnoted(() => {
    recorder.learn(acts.map((act) => ({ kind: "ActUndone", act: act.id })));
    recorder.happen(putBack(unravelling));
    for (const [player, known] of viewersOf(world.knowledge, stage.id)) {
      const seen = acts.filter(({ witnesses }) => witnesses.has(player));
      if (seen.length === 0) continue;
      recorder.learn(taughtTo(player, stage.id, unlearn(world.truth, stage, player, known, seen)));
      recorder.learn([{ kind: "MomentNoted", player, on: stage.id, note: { topic: "undone", name: "" } }]);
    }
  });
  return revelation;
}
