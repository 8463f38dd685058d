// The directions from an origin that no wall has yet shut, in one half of a sweep.
// A direction is so far across for so much depth. Slopes of such whole numbers keep their exact order as doubles.
import type { Fx } from "../basics/fixed.ts";

/** A wedge is two directions, the leftmost first, and each is three numbers. */
export const [ACROSS, DEPTH, SLOPE, HIGH, WEDGE] = [0, 1, 2, 3, 6];

let gaps = new Float64Array(64 * WEDGE);
let spare = new Float64Array(64 * WEDGE);
let length = 0;

export function openAll(): void {
  gaps.set([-1, 0, -Infinity, 1, 0, Infinity]);
  length = WEDGE;
}

export const isAnyOpen = (): boolean => length > 0;

/** The wedge is the one at a place in an array. */
export function isInGap(wedges: Float64Array, at: number): boolean {
  for (let gap = 0; gap < length; gap += WEDGE)
    if (gaps[gap + SLOPE]! < wedges[at + HIGH + SLOPE]! && wedges[at + SLOPE]! < gaps[gap + HIGH + SLOPE]!) return true;
  return false;
}

function keep(to: number, low: Float64Array, lowAt: number, high: Float64Array, highAt: number): number {
  for (let part = 0; part < HIGH; part++) {
    spare[to + part] = low[lowAt + part]!;
    spare[to + HIGH + part] = high[highAt + part]!;
  }
  return to + WEDGE;
}

export function shut(wedges: Float64Array, at: number): void {
  if (spare.length < length + WEDGE) spare = new Float64Array(2 * length);
  const low = wedges[at + SLOPE]!;
  const high = wedges[at + HIGH + SLOPE]!;
  let kept = 0;
  for (let gap = 0; gap < length; gap += WEDGE) {
    if (gaps[gap + SLOPE]! >= high || gaps[gap + HIGH + SLOPE]! <= low) {
      kept = keep(kept, gaps, gap, gaps, gap + HIGH);
      continue;
    }
    if (gaps[gap + SLOPE]! < low) kept = keep(kept, gaps, gap, wedges, at);
    if (gaps[gap + HIGH + SLOPE]! > high) kept = keep(kept, wedges, at + HIGH, gaps, gap + HIGH);
  }
  const before = gaps;
  gaps = spare;
  spare = before;
  length = kept;
}

/** Writes the cells of a row that lie wholly in a gap, and returns how many numbers that took. `near` is its depth. */
export function spansInGaps(spans: Int32Array, x: Fx, near: number, cellSize: Fx, left: number, right: number): number {
  const all = gaps;
  let written = 0;
  for (let gap = 0; gap < length; gap += WEDGE) {
    const lowAcross = all[gap + ACROSS]!;
    const lowDepth = all[gap + DEPTH]!;
    const highAcross = all[gap + HIGH + ACROSS]!;
    const highDepth = all[gap + HIGH + DEPTH]!;
    const leftmost = Math.ceil(
      (x * lowDepth + lowAcross * (lowAcross > 0 ? near + cellSize : near)) / (lowDepth * cellSize),
    );
    const rightmost = Math.floor(
      (x * highDepth + highAcross * (highAcross > 0 ? near : near + cellSize)) / (highDepth * cellSize),
    );
    // A level direction gives an infinity, or no number at all, and either way the limit stands.
    const from = leftmost > left ? leftmost : left;
    const to = rightmost < right ? rightmost : right;
    if (from >= to) continue;
    spans[written++] = from;
    spans[written++] = to;
  }
  return written;
}
