import { Graphics, LINE_CAP } from "pixi.js";
import { distance, toward, type Point } from "../../../geometry/basics/point.ts";
import type { MovePreview } from "../motion/move-preview.ts";
import { PALETTE } from "./palette.ts";

type Stroke = readonly [Point, Point];

/** In fog cells. */
const [DASH, CROSS] = [1.6, 2];
/** A very long leg gets longer dashes. */
const DASHES_MAX = 200;

const legsOf = (points: readonly Point[]): Stroke[] => points.slice(1).map((to, index) => [points[index]!, to]);

function dashesOf([from, to]: Stroke, cellSize: number): Stroke[] {
  const length = distance(from, to);
  const period = Math.ceil(Math.max(2.5 * DASH * cellSize, length / DASHES_MAX));
  return Array.from({ length: Math.ceil(length / period) }, (_, index) => [
    toward(from, to, index * period),
    toward(from, to, index * period + Math.ceil(period / 2.5)),
  ]);
}

function crossAt({ x, y }: Point, arm: number): Stroke[] {
  return [-arm, arm].map((rise) => [
    { x: x - arm, y: y - rise },
    { x: x + arm, y: y + rise },
  ]);
}

/** Previews of moves, one unit to a fog cell. Dashes and a cross tell the two parts apart without their colours. */
export class MovePreviewLayer extends Graphics {
  private drawn = "";

  show(previews: readonly MovePreview[], cellSize: number): void {
    const wanted = JSON.stringify([previews, cellSize]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.clear();
    for (const { uncertain, barred } of previews) {
      const dashes = legsOf(uncertain).flatMap((leg) => dashesOf(leg, cellSize));
      this.stroke(dashes, 0.8, PALETTE.uncertain, cellSize);
      if (barred[0])
        this.stroke([...legsOf(barred), ...crossAt(barred[0], CROSS * cellSize)], 1.2, PALETTE.warning, cellSize);
    }
  }

  /** With a dark edge, so that it shows on a bright floor too. */
  private stroke(strokes: readonly Stroke[], width: number, color: number, cellSize: number): void {
    for (const style of [
      { width: width + 0.6, color: PALETTE.unexplored },
      { width, color },
    ]) {
      this.lineStyle({ ...style, cap: LINE_CAP.ROUND });
      for (const [from, to] of strokes)
        this.moveTo(from.x / cellSize, from.y / cellSize).lineTo(to.x / cellSize, to.y / cellSize);
    }
  }
}
