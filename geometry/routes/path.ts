import { ceilDivide, integerRoot, type Fx } from "../basics/fixed.ts";
import { distance, middleOf, type Box, type Point } from "../basics/point.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import { Lattice, type Reached } from "./lattice.ts";

const SEARCH_POINTS_MAX = 2 ** 18;

/**
 * Waypoints that lead from one point to another without opening a door, or null.
 * A gap other than a doorway may be missed if it is narrower than `narrowest`, or than a 512th of huge bounds.
 */
export function findPath(occluders: OccluderSet, from: Point, to: Point, bounds: Box, narrowest: Fx): Point[] | null {
  const passable = (here: Point, there: Point): boolean => occluders.isClear("move", here, there);
  if (passable(from, to)) return [from, to];

  const area = (bounds.maxX - bounds.minX) * (bounds.maxY - bounds.minY);
  const spacing = Math.max(narrowest, integerRoot(ceilDivide(area, SEARCH_POINTS_MAX)));
  const doorways = occluders.all.filter(({ door }) => door?.state === "open").map(middleOf);
  const search = new Lattice(bounds, spacing, doorways).spread(
    from,
    (here, there) => (passable(here, there) ? distance(here, there) : Infinity),
    (point) => distance(point, to),
  );
  for (const reached of search) {
    if (distance(reached.point, to) > 3 * spacing || !passable(reached.point, to)) continue;
    // Back from the goal, keeping only the points where the path has to turn.
    const waypoints = [to];
    for (let step: Reached | null = reached; step !== null; step = step.previous) {
      if (step.previous === null || !passable(step.previous.point, waypoints[0]!)) waypoints.unshift(step.point);
    }
    return waypoints;
  }
  return null;
}
