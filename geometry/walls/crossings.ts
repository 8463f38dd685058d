// The inner loop of every ray: along the squares of a grid, with `crosses` written out over flat arrays.
import type { Point } from "../basics/point.ts";
import type { WallGrid } from "./wall-grid.ts";

/** What a wall is to one sense, as a byte. With `DEPENDS` it differs by where the source is. */
export const [PASSES, LIMITED, SOLID, DEPENDS] = [0, 1, 2, 3];

/** What `findCrossings` found. It is good until the next call. */
export const crossings: number[] = [];

function isCrossed(ends: Float64Array, wall: number, fromX: number, fromY: number, dx: number, dy: number): boolean {
  const ax = ends[4 * wall]! - fromX;
  const ay = ends[4 * wall + 1]! - fromY;
  const bx = ends[4 * wall + 2]! - fromX;
  const by = ends[4 * wall + 3]! - fromY;
  const ofA = dx * ay - dy * ax;
  const ofB = dx * by - dy * bx;
  const ofFrom = ax * by - ay * bx;
  const ofTo = ofFrom + (ofA - ofB);
  // Rounding a product keeps its sign. Only a zero needs the tie rule.
  const most = Math.max(ofA * ofB, ofFrom * ofTo);
  if (most !== 0) return most < 0;
  const tie = ay === by ? bx - ax : ay - by;
  return (ofA || dy || -dx) > 0 !== (ofB || dy || -dx) > 0 && (ofFrom || tie) > 0 !== (ofTo || tie) > 0;
}

/** Rays in a row point much the same way, so the wall that stopped one mostly stops the next. */
let lastStop = 0;

/**
 * Puts each wall that a line crosses into `crossings`, and returns how many there are. A wall may be there more than
 * once. It passes over those whose code is `PASSES`, and returns -1 at one whose code is `stopAt`.
 * `ends` has four numbers for each wall.
 */
export function findCrossings(
  grid: WallGrid,
  ends: Float64Array,
  codes: Uint8Array,
  stopAt: number,
  from: Point,
  to: Point,
): number {
  const { starts, entries, perSide, columns } = grid;
  const fromX = from.x;
  const fromY = from.y;
  const dx = to.x - fromX;
  const dy = to.y - fromY;
  if (lastStop < codes.length && codes[lastStop] === stopAt && isCrossed(ends, lastStop, fromX, fromY, dx, dy))
    return -1;

  // Row by row, since a row's squares have their walls in one run. There is hardly a branch to guess wrongly.
  const x = (fromX - grid.left) * perSide;
  const y = (fromY - grid.top) * perSide;
  const leftmost = Math.min(x, x + dx * perSide);
  const rightmost = Math.max(x, x + dx * perSide);
  const highest = Math.min(y, y + dy * perSide);
  const lowest = Math.max(y, y + dy * perSide);
  const slope = dx / dy;
  const lastRow = Math.floor(Math.min(lowest, grid.rows - 1)) | 0;

  let count = 0;
  for (let row = Math.floor(Math.max(highest, 0)) | 0; row <= lastRow; row++) {
    const one = dy === 0 ? leftmost : x + slope * (Math.max(row, highest) - y);
    const other = dy === 0 ? rightmost : x + slope * (Math.min(row + 1, lowest) - y);
    const first = Math.min(Math.max(Math.min(one, other), 0), columns) | 0;
    const end = Math.max(Math.min(Math.max(one, other) + 1, columns), 0) | 0;
    for (let at = starts[row * columns + first]!, stop = starts[row * columns + end]!; at < stop; at++) {
      const wall = entries[at]!;
      if (!isCrossed(ends, wall, fromX, fromY, dx, dy) || codes[wall] === 0) continue;
      if (codes[wall] === stopAt) {
        lastStop = wall;
        return -1;
      }
      crossings[count++] = wall;
    }
  }
  return count;
}
