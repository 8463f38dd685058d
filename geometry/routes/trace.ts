// A wall whose place is known only roughly.
import type { Fx } from "../basics/fixed.ts";
import { samePoint, segmentsOf, type Point, type Segment } from "../basics/point.ts";
import { crosses, isWithin, sideOf } from "../basics/predicates.ts";
import type { Occluder } from "../walls/occluder.ts";

/** An unbroken wall with these properties follows the points, never further off than `margin`. No wall is traced twice. */
export interface Trace extends Omit<Occluder, "id" | "a" | "b"> {
  /** A ring ends where it began. */
  readonly points: readonly Point[];
  readonly margin: Fx;
}

/** The parts of a trace that lie between one point that is well off the line and the next. */
function passesOf({ points, margin }: Trace, line: Segment): Point[][] {
  const isRing = samePoint(points[0]!, points.at(-1)!);
  const wellOff = points.flatMap((point, index) => (isWithin(margin, point, line) ? [] : [index]));
  const passes = wellOff.slice(1).map((end, index) => points.slice(wellOff[index], end + 1));
  if (isRing && wellOff[0]) passes.push([...points.slice(wellOff.at(-1)), ...points.slice(1, wellOff[0] + 1)]);
  return passes;
}

/**
 * For each time that a line must cross the real wall, the side that it comes from. Slide a part of the trace onto the
 * wall: its crossings can change only if one of its ends passes over the line, or it passes over an end of the line.
 */
export function sureCrossings(trace: Trace, from: Point, to: Point): ("left" | "right")[] {
  if (!segmentsOf(trace.points).some((segment) => crosses(from, to, segment))) return [];
  return passesOf(trace, { a: from, b: to }).flatMap((pass) => {
    const segments = segmentsOf(pass);
    const net = segments.reduce((sum, segment) => sum + (crosses(from, to, segment) ? sideOf(segment, from) : 0), 0);
    const isNear = (end: Point): boolean => segments.some((segment) => isWithin(trace.margin, end, segment));
    if (net === 0 || isNear(from) || isNear(to)) return [];
    return net < 0 ? "left" : "right";
  });
}
