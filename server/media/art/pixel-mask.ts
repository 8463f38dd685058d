// Which pixels of a piece may be painted.
import { ceilDivide, floorDivide, FX_PER_PIXEL, toFx, type Fx } from "../../../geometry/basics/fixed.ts";
import type { Box } from "../../../geometry/basics/point.ts";
import { boxOfSpan } from "../../../geometry/cells/area.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { PIECE_SIDE } from "../../../schemas/wire/pictures.ts";
import type { PieceOrder } from "../../feeds/player/art.ts";
import type { Part } from "../../ports/media.ts";

/** Whether a pixel counts as in a box when it touches the box, or only when its centre lies in it. */
type Rule = "touching" | "centred";
/** Takes a run of pixels, as indices in the piece. */
type Visit = (from: number, to: number) => void;

function forEachRunOfBox({ left, top }: PieceOrder, { minX, minY, maxX, maxY }: Box, rule: Rule, visit: Visit): void {
  const range = (from: Fx, to: Fx, origin: number): [number, number] => {
    const centred = (edge: number): number => ceilDivide(edge - FX_PER_PIXEL / 2, FX_PER_PIXEL);
    const pixels =
      rule === "centred"
        ? [centred(from), centred(to)]
        : [floorDivide(from, FX_PER_PIXEL), ceilDivide(to, FX_PER_PIXEL)];
    return [Math.max(pixels[0]! - origin, 0), Math.min(pixels[1]! - origin, PIECE_SIDE)];
  };
  const [[fromX, toX], [fromY, toY]] = [range(minX, maxX, left), range(minY, maxY, top)];
  for (let y = fromY; y < toY && fromX < toX; y++) visit(y * PIECE_SIDE + fromX, y * PIECE_SIDE + toX);
}

export function forEachRun(order: PieceOrder, cells: CellSet, rule: Rule, visit: Visit): void {
  cells.forEachSpan((row, first, end) =>
    forEachRunOfBox(order, boxOfSpan(row, first, end, order.cellSize), rule, visit),
  );
}

export interface PixelMask {
  /** 1 for each pixel that may be painted. */
  readonly pixels: Uint8Array;
  /** A box round them, never empty. */
  readonly box: Part;
}

export function maskOf(order: PieceOrder): PixelMask {
  const { cellSize, explored, wanted } = order;
  const cellsAlong = (from: number): [number, number] => [
    floorDivide(toFx(from), cellSize),
    ceilDivide(toFx(from + PIECE_SIDE), cellSize),
  ];
  const columns = cellsAlong(order.left);
  const unexplored = CellSet.build(...cellsAlong(order.top), () => columns).without(explored);

  const pixels = new Uint8Array(PIECE_SIDE * PIECE_SIDE);
  let [left, top, right, bottom] = [PIECE_SIDE - 1, PIECE_SIDE - 1, 0, 0];
  forEachRun(order, wanted, "touching", (from, to) => {
    pixels.fill(1, from, to);
    const y = floorDivide(from, PIECE_SIDE);
    [left, right] = [Math.min(left, from - y * PIECE_SIDE), Math.max(right, to - y * PIECE_SIDE)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  });
  forEachRun(order, unexplored, "touching", (from, to) => pixels.fill(0, from, to));
  return { pixels, box: { left, top, width: Math.max(1, right - left), height: Math.max(1, bottom - top) } };
}

/** A mask's pixels, less those whose centres lie in some boxes. */
export function pixelsOutside(order: PieceOrder, { pixels }: PixelMask, boxes: readonly Box[]): Uint8Array {
  const left = boxes.length > 0 ? pixels.slice() : pixels;
  for (const box of boxes) forEachRunOfBox(order, box, "centred", (from, to) => left.fill(0, from, to));
  return left;
}
