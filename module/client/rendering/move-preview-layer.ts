import { Graphics, LINE_CAP } from "pixi.js";
import { distance, segmentsOf, toward, type Point, type Segment } from "../../../geometry/basics/point.ts";
import type { MovePreview } from "../motion/move-preview.ts";
import { PALETTE } from "./palette.ts";

/** In fog cells. */
const [DASH, CROSS] = [1.6, 2];
/** A very long leg gets longer dashes. */
const DASHES_MAX = 200;

function dashesOf({ a, b }: Segment, cellSize: number): Segment[] {
  const length = distance(a, b);
  const period = Math.ceil(Math.max(2.5 * DASH * cellSize, length / DASHES_MAX));
  return Array.from({ length: Math.ceil(length / period) }, (_, index) => ({
    a: toward(a, b, index * period),
    b: toward(a, b, index * period + Math.ceil(period / 2.5)),
  }));
}

const crossAt = ({ x, y }: Point, arm: number): Segment[] =>
  [-arm, arm].map((rise) => ({ a: { x: x - arm, y: y - rise }, b: { x: x + arm, y: y + rise } }));

/** Previews of moves, one unit to a fog cell. Dashes and a cross tell the two parts apart without their colours. */
export class MovePreviewLayer extends Graphics {
  private drawn = "";

  show(previews: readonly MovePreview[], cellSize: number): void {
    const wanted = JSON.stringify([previews, cellSize]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.clear();
    for (const { uncertain, barred } of previews) {
      const dashes = segmentsOf(uncertain).flatMap((leg) => dashesOf(leg, cellSize));
      this.stroke(dashes, 0.8, PALETTE.uncertain, cellSize);
      if (barred[0])
        this.stroke([...segmentsOf(barred), ...crossAt(barred[0], CROSS * cellSize)], 1.2, PALETTE.warning, cellSize);
    }
  }

  /** With a dark edge, so that it shows on a bright floor too. */
  private stroke(strokes: readonly Segment[], width: number, color: number, cellSize: number): void {
    for (const style of [
      { width: width + 0.6, color: PALETTE.unexplored },
      { width, color },
    ]) {
      this.lineStyle({ ...style, cap: LINE_CAP.ROUND });
      for (const { a, b } of strokes)
        this.moveTo(a.x / cellSize, a.y / cellSize).lineTo(b.x / cellSize, b.y / cellSize);
    }
  }
}
