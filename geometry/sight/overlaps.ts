// Limited walls darken only where two of their shadows overlap. This finds enough such pairs, without trying them all.
import { cross, dot, minus, type Point } from "../basics/point.ts";
import type { Shade, Shadow } from "./shadows.ts";

type Wedge = Pick<Shadow, "first" | "second">;

/** So many are paired as they are. More are thinned first, until a wedge has only a few. */
const [MANY, FEW] = [64, 8];

const AXES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

const halfOf = ({ x, y }: Point): number => (y > 0 || (y === 0 && x > 0) ? 0 : 1);

const beginsIn = (wedge: Wedge, { first, second }: Wedge): boolean => {
  const turn = cross(first, wedge.first);
  return turn === 0 ? dot(first, wedge.first) > 0 : turn > 0 && cross(wedge.first, second) > 0;
};

/** In clockwise order, those that begin in a shadow come straight after it. */
function pairAll(shadows: Shadow[], shades: Shade[]): void {
  shadows.sort((one, other) => halfOf(one.first) - halfOf(other.first) || cross(other.first, one.first));
  for (let index = 0; index < shadows.length; index++) {
    for (let ahead = 1; ahead < shadows.length; ahead++) {
      const later = shadows[(index + ahead) % shadows.length]!;
      if (!beginsIn(later, shadows[index]!)) break;
      // A wall that is joined to a secret door stands in several places.
      if (later.wall !== shadows[index]!.wall) shades.push([shadows[index]!, later]);
    }
  }
}

/** Positive on the origin's side of the wall. */
const lead = ({ first, second }: Shadow, point: Point): number => cross(minus(second, first), minus(point, first));

/** Whether a ray that crosses both walls meets the one no later than the other. */
const isBefore = (one: Shadow, other: Shadow): boolean =>
  !other.isUnderfoot &&
  ((lead(one, other.first) <= 0 && lead(one, other.second) <= 0) ||
    (lead(other, one.first) >= 0 && lead(other, one.second) >= 0));

const foremost = (shadows: readonly Shadow[]): Shadow | undefined =>
  shadows.reduce((best, each) => (isBefore(each, best!) ? each : best), shadows[0]);

/** Drops what lies behind two walls that span the wedge, and halves the wedge while that is likely to drop more. */
function pairWithin(wedge: Wedge, candidates: readonly Shadow[], shades: Shade[]): void {
  const isInside = (end: Point): boolean => cross(wedge.first, end) > 0 && cross(end, wedge.second) > 0;
  const met = candidates.filter((each) => beginsIn(each, wedge) || beginsIn(wedge, each));
  const spanning = met.filter((each) => !each.isUnderfoot && !isInside(each.first) && !isInside(each.second));
  const one = foremost(spanning);
  const other = foremost(spanning.filter(({ wall }) => wall !== one!.wall));
  const kept = met.filter(
    (each) => !other || each === one || each === other || !isBefore(one!, each) || !isBefore(other, each),
  );

  const ends = kept.flatMap(({ first, second }) => [first, second].filter(isInside));
  if (kept.length <= FEW || 2 * ends.length < kept.length) return pairAll(kept, shades);
  const middle = ends.sort((u, v) => cross(v, u))[ends.length >> 1]!;
  pairWithin({ first: wedge.first, second: middle }, kept, shades);
  pairWithin({ first: middle, second: wedge.second }, kept, shades);
}

export function addOverlaps(limited: Shadow[], shades: Shade[]): void {
  if (limited.length <= MANY) pairAll(limited, shades);
  else AXES.forEach((first, index) => pairWithin({ first, second: AXES[(index + 1) % 4]! }, limited, shades));
}
