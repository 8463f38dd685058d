// Takes out of a set of cells every cell that reaches into an open convex region.
// Two convex shapes are apart exactly when an edge of one separates them. So a cell meets the region when it reaches
// into each of the region's half-planes, and into its bounding box.
import { ceilDivide, floorDivide, type Fx } from "../basics/fixed.ts";
import type { Point } from "../basics/point.ts";
import { CellSet } from "./cell-set.ts";

/** The points where a * x + b * y + c > 0. */
export interface HalfPlane {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** The side that is clockwise on screen from a direction through a point. */
export function clockwiseOf(direction: Point, through: Point): HalfPlane {
  return { a: -direction.y, b: direction.x, c: direction.y * through.x - direction.x * through.y };
}

export const opposite = ({ a, b, c }: HalfPlane): HalfPlane => ({ a: -a, b: -b, c: -c });

/** The floor of -(c * weight + otherC * otherWeight) / (a * cellSize), for a positive `a`. */
function floorOfBound(c: number, weight: number, otherC: number, otherWeight: number, a: number, cellSize: Fx): number {
  const one = c * weight;
  const other = otherC * otherWeight;
  const divisor = a * cellSize;
  if (Math.abs(one) + Math.abs(other) < 2 ** 53 && divisor < 2 ** 53) return floorDivide(-(one + other), divisor);
  const dividend = -(BigInt(c) * BigInt(weight) + BigInt(otherC) * BigInt(otherWeight));
  const exact = BigInt(a) * BigInt(cellSize);
  const quotient = dividend / exact;
  return Number(quotient * exact > dividend ? quotient - 1n : quotient);
}

/** The columns that the region spans, found by eliminating y between each pair of its half-planes. */
function columnsOf(planes: readonly HalfPlane[], cellSize: Fx): [number, number] {
  let from = -Infinity;
  let to = Infinity;
  for (const below of planes) {
    for (const above of planes) {
      const isAlone = below === above && below.b === 0;
      if (!isAlone && (below.b <= 0 || above.b >= 0)) continue;
      const weight = isAlone ? 1 : -above.b;
      const a = below.a * weight + above.a * below.b;
      if (a > 0) from = Math.max(from, floorOfBound(below.c, weight, above.c, below.b, a, cellSize));
      if (a < 0) to = Math.min(to, -floorOfBound(below.c, weight, above.c, below.b, -a, cellSize));
    }
  }
  return [from, to];
}

/** Columns and rows, each up to but not including the second. */
export type CellBox = Readonly<Record<"left" | "right" | "top" | "bottom", number>>;

/** With the box of the cells that it reaches into. */
export type Region = CellBox & { readonly planes: readonly HalfPlane[] };

/** The planes must have some point in common. */
export function extentOf(planes: readonly HalfPlane[], cellSize: Fx): Region {
  const [left, right] = columnsOf(planes, cellSize);
  const transposed = planes.map(({ a, b, c }) => ({ a: b, b: a, c }));
  const [top, bottom] = columnsOf(transposed, cellSize);
  return { planes, left, right, top, bottom };
}

/** The planes must have some point in common. */
export function withoutRegion(cells: CellSet, planes: readonly HalfPlane[], cellSize: Fx): CellSet {
  const { left, right, top, bottom } = extentOf(planes, cellSize);
  const spansIn = (row: number): number[] => {
    let [from, to] = [left, right];
    for (const { a, b, c } of planes) {
      // The cell's corner that lies deepest in the half-plane decides. The bounding box covers a level one.
      const offset = b * (b > 0 ? row + 1 : row) * cellSize + c;
      if (a > 0) from = Math.max(from, floorDivide(-offset, a * cellSize));
      else if (a < 0) to = Math.min(to, ceilDivide(-offset, a * cellSize));
    }
    return [from, to];
  };
  return cells.without(CellSet.build(Math.max(top, cells.top), Math.min(bottom, cells.bottom), spansIn));
}
