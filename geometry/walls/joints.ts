// What there is at a wall's end. An edit asks this of every end in the scene, so it reads the grid's arrays directly.
import type { Fx } from "../basics/fixed.ts";
import type { Point } from "../basics/point.ts";
import type { WallGrid } from "./wall-grid.ts";

const endsAt = (ends: Float64Array, place: number, x: Fx, y: Fx): boolean =>
  (ends[4 * place] === x && ends[4 * place + 1] === y) || (ends[4 * place + 2] === x && ends[4 * place + 3] === y);

const squareAt = ({ left, top, side, columns }: WallGrid, x: Fx, y: Fx): number =>
  Math.floor((y - top) / side) * columns + Math.floor((x - left) / side);

/** The walls that share one's end, itself included, in order. The grid is theirs. */
export function endingAt<Wall>(walls: readonly Wall[], grid: WallGrid, { x, y }: Point): Wall[] {
  const { starts, entries, ends } = grid;
  const square = squareAt(grid, x, y);
  const found: Wall[] = [];
  for (let at = starts[square]!; at < starts[square + 1]!; at++)
    if (endsAt(ends, entries[at]!, x, y)) found.push(walls[entries[at]!]!);
  return found;
}

/** Whether a wall's end is also another's. */
export function isJoint(grid: WallGrid, { x, y }: Point): boolean {
  const { starts, entries, ends } = grid;
  const square = squareAt(grid, x, y);
  let count = 0;
  for (let at = starts[square]!; at < starts[square + 1]! && count < 2; at++)
    if (endsAt(ends, entries[at]!, x, y)) count++;
  return count === 2;
}

/** False only if each wall within `reach` of a point ends there. `ends` are the grid's, or those of a set over it. */
export function mayBePassed(grid: WallGrid, ends: Float64Array, { x, y }: Point, reach: Fx): boolean {
  const { left, top, side, columns, starts, entries } = grid;
  const first = Math.max(0, Math.floor((x - reach - left) / side));
  const last = Math.min(columns - 1, Math.floor((x + reach - left) / side));
  const lastRow = Math.min(grid.rows - 1, Math.floor((y + reach - top) / side));
  for (let row = Math.max(0, Math.floor((y - reach - top) / side)); row <= lastRow; row++) {
    for (let at = starts[row * columns + first]!; at < starts[row * columns + last + 1]!; at++) {
      const place = entries[at]!;
      if (endsAt(ends, place, x, y)) continue;
      const ax = ends[4 * place]! - x;
      const ay = ends[4 * place + 1]! - y;
      const bx = ends[4 * place + 2]! - x;
      const by = ends[4 * place + 3]! - y;
      if ((ax > reach && bx > reach) || (ax < -reach && bx < -reach)) continue;
      if ((ay > reach && by > reach) || (ay < -reach && by < -reach)) continue;
      // The two sides together are no shorter than the wall.
      if (Math.abs(ax * by - ay * bx) <= (reach + 1) * (Math.abs(bx - ax) + Math.abs(by - ay))) return true;
    }
  }
  return false;
}
