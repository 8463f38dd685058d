// Windows that attenuate: a sense that one lets pass goes only so far beyond it.
import { floorDivide, type Fx } from "../basics/fixed.ts";
import { faces, type Occluder, type Sense } from "./occluder.ts";
import { cross, distance, dot, minus, type Point, type Segment } from "../basics/point.ts";

function distanceTo({ a, b }: Segment, point: Point): Fx {
  const along = minus(b, a);
  if (dot(along, minus(point, a)) <= 0) return distance(point, a);
  if (dot(along, minus(point, b)) >= 0) return distance(point, b);
  return floorDivide(Math.abs(cross(along, minus(point, a))), distance(a, b));
}

/** Beyond any two points' distance, and small enough to square. */
const UNLIMITED = 2 ** 25;

/**
 * How far from its source a sense gets through an occluder that lets it pass. Null is without limit. At the threshold
 * it ends at the wall, and it grows without bound as the source goes a whole threshold further into where it passes.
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
