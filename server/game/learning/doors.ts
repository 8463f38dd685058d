// A player learns as much of a door as they have seen, and its state as they last saw or felt it.
import type { Fx } from "../../../geometry/basics/fixed.ts";
import { comparePoints, type Segment } from "../../../geometry/basics/point.ts";
import { isPlainDoor, type Occluder } from "../../../geometry/walls/occluder.ts";
import { piecesOf, spanning, stretchOf, type Pieces } from "../../../geometry/walls/segment-pieces.ts";
import type { DoorState } from "../../../schemas/wire/messages.ts";
import { Memo } from "../../basics/memo.ts";
import { placeKey, placeOf, type KnownFloor, type RememberedDoor } from "../knowledge/known-floor.ts";
import type { StageKnowledgeEvent } from "../knowledge/stage-events.ts";
import type { View } from "../perception/sight.ts";
import { cellSizeOf } from "../scene/model.ts";
import type { Doors } from "../truth/doors.ts";
import type { Floor } from "../truth/state.ts";

type DoorLearned = Extract<StageKnowledgeEvent, { kind: "DoorLearned" }>;

export function doorLearned(level: string, door: RememberedDoor, state: DoorState | null): DoorLearned {
  const { place, pieces, secret, seen } = door;
  return { kind: "DoorLearned", level, place, pieces, stretch: { a: seen.a, b: seen.b }, state, secret };
}

/** A lock shows only to someone who tries the door, and is remembered until the door is seen open. */
export function learnDoor(
  doors: Doors,
  known: KnownFloor,
  place: Segment,
  perceived: Pieces,
  tried = false,
): DoorLearned[] {
  const before = known.doors.get(placeKey(place));
  const states = doors.at(place).map(({ door }) => door!.state);
  const isLocked = tried ? states.includes("locked") : before?.seen.state === "locked";
  let state: DoorState | null = isLocked ? "locked" : "closed";
  if (states.every((each) => each === "open")) state = states.length > 0 ? "open" : null;
  const pieces = spanning([perceived, before?.pieces ?? perceived])!;
  if (state === before?.seen.state && pieces.join() === before.pieces.join()) return [];
  const stretch = stretchOf(place, pieces, cellSizeOf(doors.floor.scene));
  const secret = doors.at(place).find(({ door }) => door!.secret)?.id ?? null;
  return [{ kind: "DoorLearned", level: known.level, place, pieces, stretch, state, secret }];
}

type Face = Pick<RememberedDoor, "place" | "pieces">;

interface PlainDoor extends Face {
  readonly key: string;
  readonly isOpen: boolean;
}

function faceOf(door: Occluder, cellSize: Fx): PlainDoor {
  const place = placeOf(door);
  return { key: placeKey(place), place, pieces: piecesOf(place, cellSize), isOpen: door.door!.state === "open" };
}

interface PlainDoors {
  /** By their places among the occluders. */
  readonly all: readonly (PlainDoor | null)[];
  readonly keys: ReadonlySet<string>;
}

const plainDoorsByWalls = new Memo<PlainDoors>();
const facesByDoor = new Memo<PlainDoor>();
const keysByGrid = new Memo<ReadonlySet<string>>();

function plainDoorsOf({ scene, occluders }: Floor): PlainDoors {
  return plainDoorsByWalls.get(occluders, [scene.gridSize], () => {
    const all = occluders.all.map((each) =>
      isPlainDoor(each) ? facesByDoor.get(each, [scene.gridSize], () => faceOf(each, cellSizeOf(scene))) : null,
    );
    return { all, keys: keysByGrid.get(occluders.grid, [], () => new Set(all.flatMap((door) => door?.key ?? []))) };
  });
}

const isKnownWhole = ({ pieces, isOpen }: PlainDoor, known: RememberedDoor | undefined): boolean =>
  known !== undefined &&
  known.pieces[0] <= pieces[0] &&
  known.pieces[1] >= pieces[1] &&
  (known.seen.state === "open") === isOpen;

/** It is kept until the player learns more of a door, so that a look need not go through them all. */
interface Survey {
  /** Where the keeper has taken a door away, only the part that was known can be missed. */
  readonly takenAway: [string, Face][];
  readonly knownWhole: Set<PlainDoor>;
}

const surveys = new Memo<Survey>();

function surveyOf(known: KnownFloor, keys: ReadonlySet<string>): Survey {
  return surveys.get(known, [keys, known.doorsChanged], () => {
    const takenAway: [string, Face][] = [];
    known.doors.forEach((door, key) => keys.has(key) || takenAway.push([key, door]));
    return { takenAway, knownWhole: new Set() };
  });
}

/** Those in or near a view of which there may be something to learn. */
function doorsWorthALook(doors: Doors, known: KnownFloor, views: readonly View[]): Face[] {
  const { all, keys } = plainDoorsOf(doors.floor);
  const { takenAway, knownWhole } = surveyOf(known, keys);
  const faces = new Map<string, Face>(takenAway);
  const consider = (place: number): void => {
    const door = all[place];
    if (!door || knownWhole.has(door)) return;
    if (isKnownWhole(door, known.doors.get(door.key))) knownWhole.add(door);
    else faces.set(door.key, door);
  };
  for (const view of views)
    for (const places of [view.horizon().walls, view.horizon().passed]) places.forEach(consider);
  for (const face of doors.found.map((door) => faceOf(door, cellSizeOf(doors.floor.scene)))) faces.set(face.key, face);
  return [...faces.values()];
}

export function learnDoorsBySight(doors: Doors, known: KnownFloor, views: readonly View[]): StageKnowledgeEvent[] {
  const events: DoorLearned[] = [];
  for (const { place, pieces } of views.length > 0 ? doorsWorthALook(doors, known, views) : []) {
    const standoff = doors.found.length > 0 ? doors.standoffAt(place) : 0;
    const seen = spanning(
      views.map((view) => view.piecesSeen(place, pieces, standoff)).filter((each) => each !== null),
    );
    if (seen) events.push(...learnDoor(doors, known, place, seen));
  }
  return events.sort(
    ({ stretch: one }, { stretch: other }) => comparePoints(one.a, other.a) || comparePoints(one.b, other.b),
  );
}
