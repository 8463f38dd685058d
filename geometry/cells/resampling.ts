// Points, cells and their edges, carried over to a canvas that is shifted, scaled or has cells of another size.
import { ceilDivide, floorDivide, roundDivide, type Fx } from "../basics/fixed.ts";
import type { Point, Segment } from "../basics/point.ts";
import { CellSet } from "./cell-set.ts";
import { leftEdge, locate, topEdge, type Edge } from "./edges.ts";

export interface Rectangle {
  readonly corner: Point;
  readonly width: Fx;
  readonly height: Fx;
}

/** A canvas's cells, and a rectangle on it by which it is matched to another canvas. */
export interface Layout {
  readonly cellSize: Fx;
  readonly width: Fx;
  readonly height: Fx;
  readonly frame: Rectangle;
}

/** What lay in one frame is to lie likewise in the other. */
export interface Resizing {
  readonly from: Layout;
  readonly to: Layout;
}

type Axis = "x" | "y";

const LENGTH = { x: "width", y: "height" } as const;

/** Where a coordinate goes, as an exact fraction. */
function fractionOf(value: Fx, axis: Axis, { from, to }: Resizing): [number, number] {
  const [before, after] = [from.frame[LENGTH[axis]], to.frame[LENGTH[axis]]];
  return [(value - from.frame.corner[axis]) * after + to.frame.corner[axis] * before, before];
}

export const movedPoint = ({ x, y }: Point, resizing: Resizing): Point => ({
  x: roundDivide(...fractionOf(x, "x", resizing)),
  y: roundDivide(...fractionOf(y, "y", resizing)),
});

export const movedSegment = ({ a, b }: Segment, resizing: Resizing): Segment => ({
  a: movedPoint(a, resizing),
  b: movedPoint(b, resizing),
});

export const scalesOf = ({ from, to }: Resizing): [across: number, down: number] => [
  to.frame.width / from.frame.width,
  to.frame.height / from.frame.height,
];

/** The new lines between cells that lie on either side of an old one. They are the same if it falls on one. */
function linesAround(line: number, axis: Axis, resizing: Resizing): [number, number] {
  const [dividend, divisor] = fractionOf(line * resizing.from.cellSize, axis, resizing);
  return [floorDivide(dividend, divisor * resizing.to.cellSize), ceilDivide(dividend, divisor * resizing.to.cellSize)];
}

/** The cells of the new canvas along one axis that meet some old ones, each up to but not including the second. */
const rangeMeeting = (first: number, end: number, axis: Axis, resizing: Resizing): [number, number] => [
  Math.max(linesAround(first, axis, resizing)[0], 0),
  Math.min(linesAround(end, axis, resizing)[1], ceilDivide(resizing.to[LENGTH[axis]], resizing.to.cellSize)),
];

/** The new cells that reach into the old. */
export function cellsTouching(cells: CellSet, resizing: Resizing): CellSet {
  const rows = new Map<number, number[]>();
  cells.forEachSpan((row, first, end) => {
    const [spans, [left, right]] = [rows.get(row) ?? [], rangeMeeting(first, end, "x", resizing)];
    if (left >= right) return;
    if (left <= (spans.at(-1) ?? -1)) spans[spans.length - 1] = right;
    else spans.push(left, right);
    rows.set(row, spans);
  });
  return CellSet.unionOf(
    [...rows].map(([row, spans]) => CellSet.build(...rangeMeeting(row, row + 1, "y", resizing), () => spans)),
  );
}

/** The new cells that lie wholly in the old. */
export function cellsInside(cells: CellSet, resizing: Resizing): CellSet {
  if (cells.isEmpty) return cells;
  const [left, right] = cells.columns;
  const around = CellSet.build(cells.top - 1, cells.bottom + 1, () => [left - 1, right + 1]);
  return cellsTouching(cells, resizing).without(cellsTouching(around.without(cells), resizing));
}

/** The old cells that reach into some new ones. */
export const cellsBefore = (cells: CellSet, { from, to }: Resizing): CellSet =>
  cellsTouching(cells, { from: to, to: from });

/** An edge of some old cells moves in with them, to the edge of those that are `inside` them. */
export function edgesResampled(edges: readonly Edge[], cells: CellSet, inside: CellSet, resizing: Resizing): Edge[] {
  const moved = new Set<Edge>();
  for (const edge of edges) {
    const { column, row, along } = locate(edge);
    const isLevel = along.row === 0;
    const has = (set: CellSet, line: number, place: number): boolean =>
      isLevel ? set.has(place, line) : set.has(line, place);
    const [line, place] = isLevel ? [row, column] : [column, row];
    const [before, after] = linesAround(line, isLevel ? "y" : "x", resizing);
    const [first, end] = rangeMeeting(place, place + 1, isLevel ? "x" : "y", resizing);
    for (let each = first; each < end; each++) {
      const add = (at: number): unknown => moved.add(isLevel ? topEdge(each, at) : leftEdge(at, each));
      if (has(cells, line - 1, place) && has(inside, before - 1, each)) add(before);
      if (has(cells, line, place) && has(inside, after, each)) add(after);
    }
  }
  return [...moved];
}
