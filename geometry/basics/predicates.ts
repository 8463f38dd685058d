// The one tie rule: every point that is not part of a wall counts as lying an infinitesimal step to the right of
// where it is, and a far smaller step down. So nothing is ever on a wall, and no line ever meets a wall's end.
// A line through a joint crosses exactly one of its two walls, and A sees B exactly when B sees A.
import { floorDivide, type Fx } from "./fixed.ts";
import { cross, distance, distanceSquared, dot, minus, offsetFrom, type Point, type Segment } from "./point.ts";

/** Positive on the right as seen on screen, walking from `a` to `b`. Zero only for a wall with no length. */
export function sideOf({ a, b }: Segment, point: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.sign(dx * (point.y - a.y) - dy * (point.x - a.x) || -dy || dx);
}

function sideOfWallEnd(from: Point, to: Point, end: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  return Math.sign(dx * (end.y - from.y) - dy * (end.x - from.x) || dy || -dx);
}

export function crosses(from: Point, to: Point, wall: Segment): boolean {
  return sideOf(wall, from) !== sideOf(wall, to) && sideOfWallEnd(from, to, wall.a) !== sideOfWallEnd(from, to, wall.b);
}

/** How far along a line it meets a wall that it crosses, rounded down. */
export function distanceToCrossing(from: Point, to: Point, wall: Segment): Fx {
  const before = offsetFrom(wall, from);
  const after = offsetFrom(wall, to);
  const scaled = distance(from, to) * before;
  if (Number.isSafeInteger(scaled)) return floorDivide(scaled, before - after);
  return Number((BigInt(distance(from, to)) * BigInt(before)) / BigInt(before - after));
}

/** Negative if a line crosses the one wall before the other. Zero only where the two overlap. */
export function compareCrossings(from: Point, to: Point, one: Segment, other: Segment): number {
  // How far along the line each is crossed, as a fraction with a term for each of the tie rule's two steps.
  const fraction = ({ a, b }: Segment): { terms: bigint[]; over: bigint } => {
    const along = minus(b, a);
    const over = cross(along, minus(from, to));
    const terms = [cross(along, minus(from, a)), -along.y, along.x].map((term) => BigInt(term * Math.sign(over)));
    return { terms, over: BigInt(Math.abs(over)) };
  };
  const [first, second] = [fraction(one), fraction(other)];
  const differences = first.terms.map((term, index) => term * second.over - second.terms[index]! * first.over);
  return Math.sign(Number(differences.find((difference) => difference !== 0n) ?? 0n));
}

export function isWithin(reach: Fx, point: Point, { a, b }: Segment): boolean {
  const along = minus(b, a);
  if (dot(along, minus(point, a)) <= 0) return distanceSquared(point, a) <= reach * reach;
  if (dot(along, minus(point, b)) >= 0) return distanceSquared(point, b) <= reach * reach;
  const offset = cross(along, minus(point, a));
  // A product of these is rounded by far less than this, so only a near thing needs the exact one.
  const [square, limit] = [offset * offset, reach * reach * dot(along, along)];
  if (Math.abs(square - limit) > limit / 2 ** 40 || offset === 0) return square <= limit;
  return BigInt(offset) ** 2n <= BigInt(reach) ** 2n * BigInt(dot(along, along));
}
