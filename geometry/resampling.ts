// Cells and their edges, carried over to cells of another size.
import { clamped } from "./cell-keys.ts";
import { CellSet } from "./cell-set.ts";
import { leftEdge, locate, topEdge, type Edge } from "./edges.ts";
import { ceilDivide, floorDivide, type Fx } from "./fixed.ts";
import { Territory } from "./territory.ts";

export interface Resizing {
  readonly from: Fx;
  readonly to: Fx;
}

/** The new cells along one axis that meet some old ones, each up to but not including the second. */
export const rangeMeeting = (first: number, end: number, { from, to }: Resizing): [number, number] => [
  clamped(floorDivide(first * from, to)),
  clamped(ceilDivide(end * from, to)),
];

/** The new cells that reach into the old. */
export function cellsTouching(cells: CellSet, sizes: Resizing): CellSet {
  const touched = new Territory();
  cells.forEachSpan((row, first, end) => {
    const [top, bottom] = rangeMeeting(row, row + 1, sizes);
    for (let each = top; each < bottom; each++) touched.paint(each, ...rangeMeeting(first, end, sizes), true);
  });
  return touched.cells;
}

/** The new cells that lie wholly in the old. */
export function cellsInside(cells: CellSet, sizes: Resizing): CellSet {
  if (cells.isEmpty) return cells;
  const [left, right] = cells.columns;
  const around = CellSet.build(Math.max(cells.top - 1, 0), cells.bottom + 1, () => [Math.max(left - 1, 0), right + 1]);
  return cellsTouching(cells, sizes).without(cellsTouching(around.without(cells), sizes));
}

/** An edge of some old cells moves in with them, to the edge of those that are `inside` them. */
export function edgesResampled(edges: readonly Edge[], cells: CellSet, inside: CellSet, sizes: Resizing): Edge[] {
  const moved = new Set<Edge>();
  for (const edge of edges) {
    const { column, row, along } = locate(edge);
    const isLevel = along.row === 0;
    const has = (set: CellSet, line: number, place: number): boolean =>
      isLevel ? set.has(place, line) : set.has(line, place);
    const [line, place] = isLevel ? [row, column] : [column, row];
    const [before, after] = rangeMeeting(line, line, sizes);
    const [first, end] = rangeMeeting(place, place + 1, sizes);
    for (let each = first; each < end; each++) {
      const add = (at: number): unknown => moved.add(isLevel ? topEdge(each, at) : leftEdge(at, each));
      if (has(cells, line - 1, place) && has(inside, before - 1, each)) add(before);
      if (has(cells, line, place) && has(inside, after, each)) add(after);
    }
  }
  return [...moved];
}
