// Real maps have gaps and overshoots of a pixel or so. An exact ray passes any gap, and a stub that pokes through a
// wall shows what is behind it. So a loose end that all but meets a wall is moved onto it. The wall never moves.
import { floorDivide, TOLERANCE, type Fx } from "../basics/fixed.ts";
import {
  boxAround,
  comparePoints,
  distance,
  distanceSquared,
  dot,
  minus,
  offsetFrom,
  samePoint,
  toward,
  type Point,
  type Segment,
} from "../basics/point.ts";
import { isWithin } from "../basics/predicates.ts";
import { chainsOf, otherEnd, wallOf } from "./chains.ts";
import { endingAt, isJoint, mayBePassed } from "./joints.ts";
import { OccluderSet } from "./occluder-set.ts";
import { opaque, type Occluder } from "./occluder.ts";

const ENDS = ["a", "b"] as const;
type End = (typeof ENDS)[number];

const lengthSquared = ({ a, b }: Segment): number => distanceSquared(a, b);

const byNearness = (to: Point, one: Point, other: Point): number =>
  distanceSquared(one, to) - distanceSquared(other, to) || comparePoints(one, other);

/** Every other wall that comes within `reach` of one of a wall's ends. */
export function wallsNear(walls: OccluderSet, wall: Occluder, end: End, reach: number): Occluder[] {
  return walls
    .near(boxAround([wall[end]], reach))
    .filter((other) => other.id !== wall.id && isWithin(reach, wall[end], other));
}

/** A wall this short would be turned round, not welded. */
const canBeWelded = (wall: Occluder): boolean => lengthSquared(wall) > 4 * TOLERANCE * TOLERANCE;

/**
 * The point of the fixed-point grid that is nearest to a line, within a pixel of `near` along it. A slanted line may
 * pass through none, and then the point is a few thousandths of a pixel off it.
 */
function pointOn(line: Segment, near: Point, isAllowed: (point: Point) => boolean = () => true): Point | undefined {
  const along = minus(line.b, line.a);
  const isSteep = Math.abs(along.y) > Math.abs(along.x);
  const foot = toward(line.a, line.b, floorDivide(dot(minus(near, line.a), along), distance(line.a, line.b)));
  let best: Point | undefined;
  let leastMiss = Infinity;
  for (let step = -TOLERANCE / 2; step <= TOLERANCE / 2; step++) {
    const [x, y] = [foot.x + step, foot.y + step];
    for (let aside = -1; aside <= 2; aside++) {
      const point = isSteep
        ? { x: line.a.x + floorDivide((y - line.a.y) * along.x, along.y) + aside, y }
        : { x, y: line.a.y + floorDivide((x - line.a.x) * along.y, along.x) + aside };
      const miss = Math.abs(offsetFrom(line, point));
      if (best && (miss - leastMiss || byNearness(near, point, best)) >= 0) continue;
      if (dot(minus(point, line.a), along) < 0 || dot(minus(point, line.b), along) > 0 || !isAllowed(point)) continue;
      [best, leastMiss] = [point, miss];
    }
  }
  return best;
}

/** The same set if nothing has moved, since building its grid is much of the work. */
const withMoved = (walls: OccluderSet, moved: ReadonlyMap<string, Occluder>): OccluderSet =>
  moved.size === 0 ? walls : OccluderSet.unjoined(walls.all.map((wall) => moved.get(wall.id) ?? wall));

/** Shortest first, so that of two loose ends it is the shorter wall's that moves. */
function weldEnds(asDrawn: OccluderSet): OccluderSet {
  const { all, grid, ends } = asDrawn;
  // An end that two walls share holds both of them.
  const isLoose = (point: Point): boolean => !isJoint(grid, point) && mayBePassed(grid, ends, point, 2 * TOLERANCE);
  const loose = all.filter((wall) => (isLoose(wall.a) || isLoose(wall.b)) && canBeWelded(wall));
  const moved = new Map<string, Occluder>();
  const current = (wall: Occluder): Occluder => moved.get(wall.id) ?? wall;
  for (const drawn of loose.sort((one, other) => lengthSquared(one) - lengthSquared(other))) {
    for (const end of ENDS) {
      const point = drawn[end];
      if (!isLoose(point)) continue;
      const others = wallsNear(asDrawn, drawn, end, 2 * TOLERANCE).map(current);
      if (others.some((other) => isWithin(0, point, other))) continue;
      const [nearest] = others
        .flatMap(({ a, b }) => [a, b])
        .filter((corner) => distanceSquared(corner, point) <= TOLERANCE * TOLERANCE)
        .sort((one, other) => byNearness(point, one, other));
      if (nearest) moved.set(drawn.id, { ...current(drawn), [end]: nearest });
    }
  }
  return withMoved(asDrawn, moved);
}

export const closed = (wall: Occluder): Occluder =>
  wall.door && wall.door.state !== "closed" ? { ...wall, door: { ...wall.door, state: "closed" } } : wall;

/** Puts a chain's inner joints on its line, so that the wall does not shift when its secret door opens. */
function straightenChains(walls: OccluderSet): OccluderSet {
  const moved = new Map<string, Occluder>();
  for (const chain of chainsOf(walls.all.map(closed), walls.grid)) {
    const line = wallOf(chain);
    const joints = chain.joints.map((joint) =>
      offsetFrom(line, joint) === 0 ? joint : (pointOn(line, joint) ?? joint),
    );
    if (joints.every((joint, index) => joint === chain.joints[index])) continue;
    chain.members.forEach(({ id, a }, index) => {
      const [start, end] = samePoint(a, chain.joints[index]!) ? [index, index + 1] : [index + 1, index];
      moved.set(id, { ...walls.find(id)!, a: joints[start]!, b: joints[end]! });
    });
  }
  return withMoved(walls, moved);
}

function weldToWalls(asDrawn: OccluderSet): Occluder[] {
  const { all, grid } = asDrawn;
  const joined = OccluderSet.of(all.map(closed), grid);
  const mayHaveTarget = (point: Point): boolean =>
    mayBePassed(grid, asDrawn.ends, point, TOLERANCE) ||
    (joined.ends !== asDrawn.ends && mayBePassed(grid, joined.ends, point, TOLERANCE));
  const welded = (wall: Occluder, end: End): Point => {
    const point = wall[end];
    const targets = [...wallsNear(joined, wall, end, TOLERANCE), ...wallsNear(asDrawn, wall, end, TOLERANCE)].filter(
      ({ a, b }) => !samePoint(a, point) && !samePoint(b, point),
    );
    if (targets.length === 0 || targets.some((target) => isWithin(0, point, target))) return point;
    const sharing = endingAt(all, grid, point);
    if (!sharing.every(canBeWelded)) return point;
    const farEnds = sharing.map((each) => otherEnd(each, point));
    const sideOf = (target: Segment, at: Point): number => Math.sign(offsetFrom(target, at));
    // One that runs along a wall does not meet it. A joint moves as one, and only if its walls go off to one side.
    const met = targets.filter(
      (target) =>
        farEnds.every(
          (far) => !isWithin(TOLERANCE, far, target) && sideOf(target, far) * sideOf(target, farEnds[0]!) > 0,
        ) &&
        // Two joints that all but meet would each move onto the other's wall.
        (sharing.length === 1 || ENDS.every((its) => distanceSquared(target[its], point) > TOLERANCE * TOLERANCE)),
    );
    const [target] = met.toSorted((one, other) => lengthSquared(other) - lengthSquared(one));
    if (target === undefined) return point;
    // Never short of it: through a gap of any size, a player could walk as well as look.
    const inLine = met.filter(({ a, b }) => isWithin(TOLERANCE, a, target) && isWithin(TOLERANCE, b, target));
    const reaches = (candidate: Point): boolean =>
      inLine.every((each) => sideOf(each, candidate) !== sideOf(each, farEnds[0]!));
    return pointOn(target, point, reaches) ?? point;
  };
  return all.map((wall) => {
    if (!canBeWelded(wall)) return wall;
    const a = mayHaveTarget(wall.a) ? welded(wall, "a") : wall.a;
    const b = mayHaveTarget(wall.b) ? welded(wall, "b") : wall.b;
    return a === wall.a && b === wall.b ? wall : { ...wall, a, b };
  });
}

/** The walls must have ids of their own, and some length. One that needs no welding comes back as the same object. */
export const weld = (occluders: readonly Occluder[]): Occluder[] =>
  weldToWalls(straightenChains(weldEnds(OccluderSet.unjoined(occluders))));

/** The same, and a loose end that all but meets the edge of the canvas is moved onto that. */
export function weldOnCanvas(occluders: readonly Occluder[], width: Fx, height: Fx): Occluder[] {
  if (occluders.length === 0) return [];
  const corners = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  const edges = corners.map((a, side) => opaque(`\0edge ${side}`, { a, b: corners[(side + 1) % 4]! }));
  return weld([...occluders, ...edges]).slice(0, occluders.length);
}
