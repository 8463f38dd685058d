// Which cells lie through a doorway. This only sorts what was seen by its cause, and decides no sight.
import type { Fx } from "../../../geometry/basics/fixed.ts";
import type { Point, Segment } from "../../../geometry/basics/point.ts";
import { sideOf } from "../../../geometry/basics/predicates.ts";
import { CellSet, CellWriter } from "../../../geometry/cells/cell-set.ts";

/** Those of `cells` whose middles are behind a door as seen from `eye`, or within `margin` of that. */
function inWedge(cells: CellSet, eye: Point, door: Segment, cellSize: Fx, margin: Fx): CellSet {
  const [a, b] = sideOf(door, eye) < 0 ? [door.a, door.b] : [door.b, door.a];
  // The wedge is on the right of each of these lines.
  const lines = [
    [a, b],
    [a, eye],
    [eye, b],
  ].map(([from, to]) => {
    const [dx, dy] = [to!.x - from!.x, to!.y - from!.y];
    return { from: from!, dx, dy, slack: margin * Math.hypot(dx, dy) };
  });
  const writer = new CellWriter();
  cells.forEachSpan((row, first, end) => {
    for (const { from, dx, dy, slack } of lines) {
      const height = dx * ((row + 0.5) * cellSize - from.y) + slack;
      const column = (from.x + height / dy) / cellSize - 0.5;
      if (dy > 0) end = Math.min(end, Math.floor(column) + 1);
      else if (dy < 0) first = Math.max(first, Math.ceil(column));
      else if (height < 0) return;
    }
    if (first < end) writer.add(row, first, end);
  });
  return CellSet.from(writer);
}

/** Those that the door, when shut, could have hidden any part of. */
export const shadowedBy = (cells: CellSet, eye: Point, door: Segment, cellSize: Fx): CellSet =>
  inWedge(cells, eye, door, cellSize, cellSize);

/** The same, unless there are only cells at its very edge, which may lie before a wall that hides the door. */
export const through = (cells: CellSet, eye: Point, door: Segment, cellSize: Fx): CellSet =>
  inWedge(cells, eye, door, cellSize, 0).isEmpty ? CellSet.EMPTY : shadowedBy(cells, eye, door, cellSize);
