// What occluders hide from a point: each solid one its own shadow, and each two limited ones where theirs overlap.
import { clockwiseOf, extentOf, opposite, type HalfPlane, type Region } from "../cells/convex.ts";
import { DEPENDS, SOLID } from "../walls/crossings.ts";
import type { Fx } from "../basics/fixed.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import { barrierTo, type Occluder } from "../walls/occluder.ts";
import { addOverlaps } from "./overlaps.ts";
import { cross, dot, minus, type Point } from "../basics/point.ts";
import { sideOf } from "../basics/predicates.ts";

export interface Shadow {
  /** From the origin to its wall's ends. It turns clockwise on screen from `first` to `second`, by half a turn at most. */
  readonly first: Point;
  readonly second: Point;
  /** The origin is on its wall, so it is no wedge beyond the wall's ends. */
  readonly isUnderfoot: boolean;
  readonly wall: Occluder;
}

/** The shadows that have to overlap for it to be dark: one, or two of which the second begins in the first. */
export type Shade = readonly [Shadow] | readonly [Shadow, Shadow];

export interface Shades {
  readonly origin: Point;
  /** The usual kind, a solid wall's, as the x and y of `first` and then of `second`. Good until the next call. */
  readonly plain: Float64Array;
  readonly plainCount: number;
  readonly others: readonly Shade[];
}

const sameDirection = (u: Point, v: Point): boolean => cross(u, v) === 0 && dot(u, v) > 0;

/** By the tie rule, a wall's end that the origin stands on lies just to its left. */
const towards = (point: Point, origin: Point): Point =>
  point.x === origin.x && point.y === origin.y ? { x: -1, y: 0 } : minus(point, origin);

/** Null for an occluder seen edge-on. */
export function shadowOf(wall: Occluder, origin: Point): Shadow | null {
  const isClockwise = sideOf(wall, origin) > 0;
  const first = towards(isClockwise ? wall.a : wall.b, origin);
  const second = towards(isClockwise ? wall.b : wall.a, origin);
  if (sameDirection(first, second)) return null;
  const isUnderfoot = (wall.a.x - origin.x) * (wall.b.y - origin.y) === (wall.a.y - origin.y) * (wall.b.x - origin.x);
  return { first, second, isUnderfoot, wall };
}

let plain = new Float64Array(1024);

/** `walls` are places in the set, none of which lets the sense pass from everywhere. */
export function shadesOf(
  occluders: OccluderSet,
  walls: readonly number[],
  sense: "sight" | "light",
  origin: Point,
): Shades {
  if (plain.length < 4 * walls.length) plain = new Float64Array(8 * walls.length);
  const { ends, met } = occluders;
  const codes = occluders.codesFor(sense);
  const others: Shade[] = [];
  const limited: Shadow[] = [];
  let plainCount = 0;
  for (let index = 0; index < walls.length; index++) {
    const place = walls[index]!;
    const code = codes[place]!;
    const barrier = code === SOLID ? "solid" : code === DEPENDS ? barrierTo(sense, origin, met[place]!) : "limited";
    const ax = ends[4 * place]! - origin.x;
    const ay = ends[4 * place + 1]! - origin.y;
    const bx = ends[4 * place + 2]! - origin.x;
    const by = ends[4 * place + 3]! - origin.y;
    const turn = ax * by - ay * bx;
    if (barrier === "solid" && turn !== 0) {
      const at = 4 * plainCount++;
      const first = turn > 0 ? at : at + 2;
      const second = turn > 0 ? at + 2 : at;
      plain[first] = ax;
      plain[first + 1] = ay;
      plain[second] = bx;
      plain[second + 1] = by;
      continue;
    }
    const shadow = barrier === "none" ? null : shadowOf(met[place]!, origin);
    if (shadow === null) continue;
    if (barrier === "solid") others.push([shadow]);
    else limited.push(shadow);
  }
  addOverlaps(limited, others);
  return { origin, plain, plainCount, others };
}

function behind({ wall }: Shadow, origin: Point): HalfPlane {
  return clockwiseOf(sideOf(wall, origin) > 0 ? minus(wall.a, wall.b) : minus(wall.b, wall.a), wall.a);
}

export function regionOf([earlier, later = earlier]: Shade, origin: Point, cellSize: Fx): Region {
  const second = cross(later.second, earlier.second) > 0 ? later.second : earlier.second;
  const planes = [clockwiseOf(later.first, origin), opposite(clockwiseOf(second, origin)), behind(earlier, origin)];
  if (later !== earlier) planes.push(behind(later, origin));
  return extentOf(planes, cellSize);
}
