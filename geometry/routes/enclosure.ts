// What every route between two points must pay to walls, proved without searching for a route.
// A closed ring of wall that the straight line crosses more often one way than the other is crossed so by any route.
// So rings are found one at a time, and each takes its cheapest wall's cost out of all its walls. This is a maximum
// flow round the two points, and when no ring is left the sum is what the cheapest route pays.
import { sideOfJoint, type Joint, type Span } from "./arrangement.ts";
import type { Occluder } from "../walls/occluder.ts";
import type { Point } from "../basics/point.ts";
import { crosses, sideOf } from "../basics/predicates.ts";

/** Stopping early only lowers the answer. */
const RINGS_MAX = 256;

/** A span, in one direction. */
interface Arc {
  readonly start: Joint;
  readonly end: Joint;
  /** 1 if the straight line crosses it from its left, -1 if from its right, and otherwise 0. */
  readonly crossing: number;
  /** What is left of the cost for crossing from its left. */
  cost: number;
  reverse?: Arc;
}

export type CostOf = (wall: Occluder, side: "left" | "right") => number;

function arcsOf(spans: readonly Span[], from: Point, to: Point, costOf: CostOf): Arc[] {
  return spans.flatMap(({ wall, a, b }) => {
    const [left, right] = [costOf(wall, "left"), costOf(wall, "right")];
    if (left + right === 0) return [];
    const isCrossed = crosses(from, to, wall) && sideOfJoint(from, to, a) !== sideOfJoint(from, to, b);
    const crossing = isCrossed ? sideOf(wall, to) : 0;
    const forward: Arc = { start: a, end: b, crossing, cost: left };
    forward.reverse = { start: b, end: a, crossing: -crossing, cost: right, reverse: forward };
    return [forward, forward.reverse];
  });
}

function ringBehind(joint: Joint, arrivals: ReadonlyMap<Joint, { arc: Arc }>): Arc[] {
  const walked = new Set<Arc>();
  let { arc } = arrivals.get(joint)!;
  for (; !walked.has(arc); arc = arrivals.get(arc.start)!.arc) walked.add(arc);
  const arcs = [...walked];
  return arcs.slice(arcs.indexOf(arc));
}

/** Bellman-Ford. A walk along walls that sums more crossings than there are has been round a ring. */
function findRing(crossed: readonly Arc[], leaving: ReadonlyMap<Joint, readonly Arc[]>): Arc[] | null {
  const arrivals = new Map<Joint, { arc: Arc; sum: number }>();
  const sumAt = (joint: Joint): number => arrivals.get(joint)?.sum ?? 0;
  const due = new Set(crossed.map(({ start }) => start));
  for (const joint of due) {
    due.delete(joint);
    for (const arc of leaving.get(joint)!) {
      const sum = sumAt(joint) + arc.crossing;
      if (arc.cost === 0 || sum <= sumAt(arc.end)) continue;
      arrivals.set(arc.end, { arc, sum });
      if (sum > crossed.length) return ringBehind(arc.end, arrivals);
      due.add(arc.end);
    }
  }
  return null;
}

/** No route pays less, however it winds and whatever gap it takes. Counting stops at `enough`. */
export function leastCost(spans: readonly Span[], from: Point, to: Point, costOf: CostOf, enough: number): number {
  const arcs = arcsOf(spans, from, to, costOf);
  const crossed = arcs.filter(({ crossing }) => crossing > 0);
  const leaving = new Map<Joint, Arc[]>(arcs.map(({ start }) => [start, []]));
  for (const arc of arcs) leaving.get(arc.start)!.push(arc);

  let total = 0;
  for (let rings = 0; rings < RINGS_MAX && total < enough; rings++) {
    const ring = findRing(crossed, leaving);
    if (ring === null) break;
    const cheapest = ring.reduce((least, { cost }) => Math.min(least, cost), Infinity);
    for (const arc of ring) {
      arc.cost -= cheapest;
      arc.reverse!.cost += cheapest;
      total += cheapest * arc.crossing;
    }
  }
  return Math.min(total, enough);
}
