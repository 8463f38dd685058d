// Walls cut wherever they meet, as a graph. Two walls may cross off the fixed-point grid, so joints are fractions.
import type { OccluderSet } from "../walls/occluder-set.ts";
import type { Occluder } from "../walls/occluder.ts";
import { boxAround, cross, minus, samePoint, type Point, type Segment } from "../basics/point.ts";
import { isWithin } from "../basics/predicates.ts";

/** The point (x / over, y / over), in lowest terms. */
export interface Joint {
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
export function sideOfJoint(from: Point, to: Point, { x, y, over }: Joint): number {
  const line = minus(to, from);
  const offset = BigInt(line.x) * (y - BigInt(from.y) * over) - BigInt(line.y) * (x - BigInt(from.x) * over);
  return Math.sign(Number(offset) || line.y || -line.x);
}
