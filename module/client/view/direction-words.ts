// Where an aperture or a door lies for the player, by what they hold.
import { distanceSquared, minus, type Point } from "../../../geometry/basics/point.ts";
import { isWithin } from "../../../geometry/basics/predicates.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import type { Entity, KnownDoor, Sound } from "../../../schemas/wire/messages.ts";
import type { Disclosed } from "./disclosed.ts";

const CELLS_PER_SQUARE = quantities.fogCellsPerSquare.value;
/** Clockwise on the screen, whose top is north. */
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"] as const;

export type Direction = (typeof COMPASS)[number];
export type Place = Direction | "door" | "above" | "below" | "near";

/** Only an owner is told a gait. */
export const ownTokens = ({ entities, attributes }: Disclosed): Entity[] =>
  entities.filter(({ id }) => attributes.get(id)?.gait);

/** In grid squares, from the player's nearest token. With none of their own, from one that they sense through. */
export function offsetOf(disclosed: Disclosed, at: Point): Point {
  const own = ownTokens(disclosed);
  const [nearest = at] = (own.length > 0 ? own : disclosed.entities.filter(({ observer }) => observer)).sort(
    (one, other) => distanceSquared(one, at) - distanceSquared(other, at),
  );
  const [{ x, y }, square] = [minus(at, nearest), (disclosed.scenery?.gridSize ?? 1) * CELLS_PER_SQUARE];
  return { x: x / square, y: y / square };
}

export const directionOf = ({ x, y }: Point): Direction => COMPASS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4)))!;

export const doorUnder = ({ scenery }: Disclosed, at: Point): KnownDoor | undefined =>
  scenery?.doors.find((door) => isWithin(scenery.gridSize, at, door));

export function placeOf(disclosed: Disclosed, { at, from }: Pick<Sound, "at" | "from">): Place {
  if (from !== "level") return from;
  if (doorUnder(disclosed, at)) return "door";
  const offset = offsetOf(disclosed, at);
  return Math.hypot(offset.x, offset.y) < 1 ? "near" : directionOf(offset);
}

/** By distance alone. The authority decides, and may find a wall in the way. */
export function doorsInReach(disclosed: Disclosed): KnownDoor[] {
  const { doors = [], gridSize = 0 } = disclosed.scenery ?? {};
  const [own, reach] = [ownTokens(disclosed), Math.round(quantities.doorReach.value * CELLS_PER_SQUARE * gridSize)];
  return doors.filter((door) => own.some((token) => isWithin(reach, token, door)));
}

export const doorsToListenAt = (disclosed: Disclosed): KnownDoor[] =>
  doorsInReach(disclosed).filter(({ state }) => state !== "open");
