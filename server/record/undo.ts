// Takes a reveal back by new events, so the log keeps what was seen. It makes no sound, draws no die, and teaches
// nothing to a player who was no witness.
import { packCells } from "../../geometry/cell-bytes.ts";
import { CellSet } from "../../geometry/cell-set.ts";
import { keyOf, type Data } from "../../schemas/documents.ts";
import type { Edit, Revelation } from "../../schemas/messages.ts";
import type { Act } from "../knowledge/acts.ts";
import { confide, forget } from "../knowledge/charting.ts";
import { doorLesson } from "../knowledge/doors.ts";
import { taughtTo } from "../knowledge/events.ts";
import type { Lesson } from "../knowledge/lessons.ts";
import { lookAgain } from "../knowledge/seeing.ts";
import { hasSeen, viewersOf, type Viewer } from "../knowledge/state.ts";
import { placeKey } from "../knowledge/known-floor.ts";
import { Refusal } from "../refusal.ts";
import { Doors } from "../room/doors.ts";
import type { RoomEvent } from "../room/events.ts";
import { wallOn, type RoomState, type Stage } from "../room/state.ts";
import type { World } from "../runtime/world.ts";
import { dataOf } from "../vault/staging.ts";
import type { Vault } from "../vault/vault.ts";
import type { Chronicler } from "./chronicler.ts";
import { revelationOf, unravel, type Unravelling } from "./revelations.ts";

const FOUNDRY_SECRET_DOOR = 2;

/**
 * Play owns where tokens stand and how doors are, but only a document says what is hidden or secret. So those get a new
 * revision, in the tick of the undo and before it. A stop between the two commits leaves the undo still on offer.
 */
export function restoreSecrets(world: World, vault: Vault, request: number, revelation: number): void {
  const act = unravel(world, revelation)?.acts[0];
  const documents = act && vault.state.protections.get(act.stage)?.documents;
  if (!act || !documents) return;
  const edit = (key: string, change: Data): Edit[] => {
    const head = documents.get(key);
    return head?.json
      ? [{ key, json: JSON.stringify({ ...dataOf(head), ...change }), base: head.revision, placed: false }]
      : [];
  };
  const unmasked = act.deed === "secret-door" && act.reveals.length === 0 ? act.doors : [];
  const edits = [
    ...(act.deed === "unhide" ? act.tokens : []).flatMap((token) => edit(keyOf("tokens", token.id), { hidden: true })),
    ...unmasked.flatMap((door) => edit(keyOf("walls", door.id), { door: FOUNDRY_SECRET_DOOR })),
  ];
  if (edits.length > 0)
    vault.carryOut(request, { kind: "WriteDocuments", protection: act.stage, edits }, vault, () => undefined);
}

/** Each event must be applied before the next is asked for. */
function* putBack({ stage, acts, poses }: Unravelling): Generator<RoomEvent> {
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

function* unlearn(
  room: RoomState,
  stage: Stage,
  player: string,
  known: Viewer,
  acts: readonly Act[],
): Generator<Lesson> {
  for (const act of acts.toSorted((one, other) => other.id - one.id)) yield* mendScenery(stage, player, known, act);
  // First, because what is still in view stays.
  yield* lookAgain(room, stage, player, known);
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
export function undoReveal(recorder: Chronicler, id: number): Revelation {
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
      recorder.learn(taughtTo(player, stage.id, unlearn(world.room, stage, player, known, seen)));
      recorder.learn([{ kind: "MomentNoted", player, on: stage.id, note: { topic: "undone", name: "" } }]);
    }
  });
  return revelation;
}
