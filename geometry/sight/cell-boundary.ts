// The boundary of some cells, as occluders that a ray can meet.
import type { Fx } from "../basics/fixed.ts";
import { samePoint, type Point, type Segment } from "../basics/point.ts";
import type { CellSet } from "../cells/cell-set.ts";
import { OccluderSet } from "../walls/occluder-set.ts";
import { opaque } from "../walls/occluder.ts";
import { firstObstruction } from "../walls/rays.ts";
import { centreOf } from "./outline.ts";

/** From a cell's centre to a wall that kept the next cell out of the set, in cells. */
const CONNECTOR_LENGTH = 3;

/** Whole cells stop short of a wall, so short connectors close the slit between the two. */
export function boundaryOf(cells: CellSet, walls: OccluderSet, cellSize: Fx): OccluderSet {
  const segments: Segment[] = [];
  const corner = (column: number, row: number): Point => ({ x: column * cellSize, y: row * cellSize });
  const addConnector = (column: number, row: number, across: number, down: number): void => {
    const from = centreOf({ column, row }, cellSize);
    const to = { x: from.x + across * CONNECTOR_LENGTH * cellSize, y: from.y + down * CONNECTOR_LENGTH * cellSize };
    const wall = firstObstruction(walls, "light", { from, to, source: from }, 1);
    if (wall !== null && !samePoint(from, wall.stop)) segments.push({ a: from, b: wall.stop });
  };

  const exposed = new Map([-1, 1].map((down) => [down, cells.exposed(down)]));
  cells.forEachSpan((row, from, to) => {
    for (const column of [from, to]) segments.push({ a: corner(column, row), b: corner(column, row + 1) });
    addConnector(from, row, -1, 0);
    addConnector(to - 1, row, 1, 0);
    for (const down of [-1, 1]) {
      const line = down < 0 ? row : row + 1;
      const edge = exposed.get(down)!.clipped(from, row, to, row + 1);
      edge.forEachSpan((_, first, end) => {
        segments.push({ a: corner(first, line), b: corner(end, line) });
        for (let column = first; column < end; column++) addConnector(column, row, 0, down);
      });
    }
  });
  return OccluderSet.of(segments.map((ends) => opaque("", ends)));
}
