// What every route between two points must pay to walls, proved without searching for a route.
// A closed ring of wall that the straight line crosses more often one way than the other is crossed so by any route.
// So rings are found one at a time, and each takes its cheapest wall's cost out of all its walls. This is a maximum
// flow round the two points, and when no ring is left the sum is what the cheapest route pays.
import { boxAround, cross, minus, samePoint, type Point, type Segment } from "../basics/point.ts";
import { crosses, isWithin, sideOf } from "../basics/predicates.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import type { Occluder } from "../walls/occluder.ts";

/** The point (x / over, y / over), in lowest terms. Two walls may cross off the fixed-point grid. */
interface Joint {
  readonly x: bigint;
  readonly y: bigint;
  readonly over: bigint;
}

/** Part of a wall, in the wall's direction, that nothing meets but at its ends. A joint is always the same object. */
export interface Span {
  readonly wall: Occluder;
  readonly a: Joint;
  readonly b: Joint;
}

function greatestDivisor(one: bigint, other: bigint): bigint {
  while (other !== 0n) [one, other] = [other, one % other];
  return one < 0n ? -one : one;
}

const jointAt = ({ x, y }: Point): Joint => ({ x: BigInt(x), y: BigInt(y), over: 1n });

/** Where they cross or touch, or else the other's ends that lie along the wall. */
function meetings(wall: Segment, other: Segment): Joint[] {
  const [along, otherAlong, apart] = [minus(wall.b, wall.a), minus(other.b, other.a), minus(other.a, wall.a)];
  const turn = cross(along, otherAlong);
  if (turn === 0) return [other.a, other.b].filter((end) => isWithin(0, end, wall)).map(jointAt);
  const whole = Math.abs(turn);
  const [share, otherShare] = [cross(apart, otherAlong) * Math.sign(turn), cross(apart, along) * Math.sign(turn)];
  if (Math.min(share, otherShare) < 0 || Math.max(share, otherShare) > whole) return [];
  const scaled = (axis: "x" | "y"): bigint =>
    BigInt(wall.a[axis]) * BigInt(whole) + BigInt(along[axis]) * BigInt(share);
  const [x, y] = [scaled("x"), scaled("y")];
  const divisor = [x, y].reduce(greatestDivisor, BigInt(whole));
  return [{ x: x / divisor, y: y / divisor, over: BigInt(whole) / divisor }];
}

/** Cuts walls wherever they meet. */
export function spansOf(walls: OccluderSet): Span[] {
  const joints = new Map<string, Joint>();
  const shared = (joint: Joint): Joint => {
    const key = `${joint.x},${joint.y}/${joint.over}`;
    if (!joints.has(key)) joints.set(key, joint);
    return joints.get(key)!;
  };
  return walls.all.flatMap((wall) => {
    if (samePoint(wall.a, wall.b)) return [];
    const along = jointAt(minus(wall.b, wall.a));
    const progress = ({ x, y }: Joint): bigint => x * along.x + y * along.y;
    // A wall meets itself at both ends.
    const met = walls.near(boxAround([wall.a, wall.b])).flatMap((other) => meetings(wall, other));
    const inOrder = [...new Set(met.map(shared))].sort((one, other) =>
      Number(progress(one) * other.over - progress(other) * one.over),
    );
    return inOrder.slice(1).map((b, index) => ({ wall, a: inOrder[index]!, b }));
  });
}

/** Which side of a line a joint is on, by the tie rule for a wall's end. */
function sideOfJoint(from: Point, to: Point, { x, y, over }: Joint): number {
  const line = minus(to, from);
  const offset = BigInt(line.x) * (y - BigInt(from.y) * over) - BigInt(line.y) * (x - BigInt(from.x) * over);
  return Math.sign(Number(offset) || line.y || -line.x);
}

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
