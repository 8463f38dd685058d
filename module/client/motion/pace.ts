// The authority's pace, and points between whole units. Nothing here decides anything, so floats will do.
import type { Point } from "../../../geometry/basics/point.ts";
import { quantities, TICK_MS } from "../../../schemas/limits/quantities.ts";
import type { Disclosed } from "../view/disclosed.ts";

export const MS_PER_SQUARE = 1000 / quantities.walkingSpeed.value;

export const squareOf = ({ scenery }: Disclosed): number =>
  (scenery?.gridSize ?? 1) * quantities.fogCellsPerSquare.value;

/** What a walking token covers in one tick. */
export const strideOf = (square: number): number => Math.round((square * TICK_MS) / MS_PER_SQUARE);

export const gap = (p: Point, q: Point): number => Math.hypot(p.x - q.x, p.y - q.y);

export const between = (p: Point, q: Point, share: number): Point => ({
  x: p.x + (q.x - p.x) * share,
  y: p.y + (q.y - p.y) * share,
});

export const rounded = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });
