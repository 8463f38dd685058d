import { attenuationOf, floorDivide, type Fraction, type Fx } from "../basics/fixed.ts";
import { cross, distance, dot, minus, type Point, type Segment } from "../basics/point.ts";
import { isWithin, sideOf } from "../basics/predicates.ts";

export const SENSES = ["move", "sight", "light", "sound"] as const;
export type Sense = (typeof SENSES)[number];

export type Restriction =
  /** A line passes one limited occluder, and stops at the second. */
  | { readonly kind: "none" | "limited" | "solid" }
  /** Passes a source that is within the threshold, or one that is beyond it. With `fades`, only for some way. */
  | { readonly kind: "passes-near" | "passes-far"; readonly threshold: Fx; readonly fades?: true };

export type Barrier = "none" | "limited" | "solid";

export interface Door {
  readonly secret: boolean;
  readonly state: "closed" | "open" | "locked";
}

export interface Occluder extends Segment, Readonly<Record<Sense, Restriction>> {
  readonly id: string;
  /** The side of a source that it stops, as seen on screen, walking from `a` to `b`. */
  readonly stops: "both" | "left" | "right";
  readonly door: Door | null;
  /** The share of sound that passes where `sound` stops it. */
  readonly acoustic: Fraction;
  /** The share of light that passes where `light` stops it. It never makes the occluder transparent. */
  readonly optic: Fraction;
}

const [SOLID, NONE] = [{ kind: "solid" }, { kind: "none" }] as const;

/** For a boundary that is no wall. It stops sight and light alone. */
export function opaque(id: string, { a, b }: Segment): Occluder {
  return {
    id,
    a,
    b,
    move: NONE,
    sight: SOLID,
    light: SOLID,
    sound: NONE,
    stops: "both",
    door: null,
    acoustic: 0,
    optic: 0,
  };
}

const thresholdOf = (restriction: Restriction): Fx => ("threshold" in restriction ? restriction.threshold : 0);

export const restrictAlike = (one: Restriction, other: Restriction): boolean =>
  one.kind === other.kind && thresholdOf(one) === thresholdOf(other) && "fades" in one === "fades" in other;

/** Whether it is shut, and turned against a source. */
const faces = (occluder: Occluder, source: Point): boolean =>
  occluder.door?.state !== "open" &&
  (occluder.stops === "both" || sideOf(occluder, source) < 0 === (occluder.stops === "left"));

/** What an occluder is to one sense coming from one source. */
export function barrierTo(sense: Sense, source: Point, occluder: Occluder): Barrier {
  if (!faces(occluder, source)) return "none";
  const restriction = occluder[sense];
  if (!("threshold" in restriction)) return restriction.kind;
  return isWithin(restriction.threshold, source, occluder) === (restriction.kind === "passes-near") ? "none" : "solid";
}

export function attenuationBy(sense: "sound" | "light", source: Point, occluder: Occluder): Fraction {
  if (barrierTo(sense, source, occluder) === "none") return 0;
  return attenuationOf(sense === "sound" ? occluder.acoustic : occluder.optic);
}

export const isPlainDoor = (occluder: Occluder): boolean => occluder.door?.secret === false;

/** Stops a body, but is seen through at least from nearby. */
export const isWindow = ({ door, move, sight }: Occluder): boolean =>
  door === null && move.kind !== "none" && (sight.kind === "none" || sight.kind === "passes-near");

function distanceTo({ a, b }: Segment, point: Point): Fx {
  const along = minus(b, a);
  if (dot(along, minus(point, a)) <= 0) return distance(point, a);
  if (dot(along, minus(point, b)) >= 0) return distance(point, b);
  return floorDivide(Math.abs(cross(along, minus(point, a))), distance(a, b));
}

/** Beyond any two points' distance, and small enough to square. */
const UNLIMITED = 2 ** 25;

/**
 * How far from its source a sense gets through a window that fades it. Null is without limit. For a source at the
 * threshold it ends at the wall, and it grows without bound as the source goes a whole threshold further in.
 */
export function reachThrough(sense: Sense, source: Point, occluder: Occluder): Fx | null {
  const restriction = occluder[sense];
  if (!("fades" in restriction) || !faces(occluder, source)) return null;
  const { threshold } = restriction;
  const away = distanceTo(occluder, source);
  const margin = Math.abs(threshold - away);
  if (margin >= threshold) return null;
  const reach = away + floorDivide(threshold * margin, threshold - margin);
  return reach < UNLIMITED ? reach : null;
}
