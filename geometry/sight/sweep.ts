// Shadows to cells, a row at a time outward from the origin. A shadow is cut from each row that its wall crosses. Past
// its wall it is only a wedge, and narrows the gaps that are still open. So a row costs what is in view in it.
import { floorDivide, type Fx } from "../basics/fixed.ts";
import { keyOf, scratch } from "../cells/cell-keys.ts";
import { CellSet } from "../cells/cell-set.ts";
import type { CellBox } from "../cells/convex.ts";
import {
  ACROSS,
  DEPTH,
  HIGH,
  isAnyOpen,
  isInGap,
  openAll,
  shut,
  SLOPE,
  spansInGaps,
  WEDGE,
} from "./open-directions.ts";
import { cut, makeRoomFor, prepareRecord, rowSpans } from "./shadow-clipping.ts";
import type { Occlusions, Shadow } from "./shadows.ts";

/** An occlusion as one half of the sweep meets it: its wedge, and the depths between which its walls lie. */
const [NEAR, FAR, OBSTACLE] = [WEDGE, WEDGE + 1, WEDGE + 2];
const NONE = -1;

let obstacles = new Float64Array(0);
/** The occlusions that each row is the first to meet, as linked lists. */
const firstInRow = new Int32Array(2 ** 16);
let nextInRow = new Int32Array(0);
/** Those whose walls cross the row that is being worked on. */
let crossing = new Int32Array(0);

/** Narrows an obstacle to a shadow's wedge. `way` is 1 for the rows below the origin, and -1 for those above. */
function narrow(at: number, firstX: number, firstY: number, secondX: number, secondY: number, way: number): void {
  // Clockwise on screen is leftward below the origin, and rightward above it.
  const lowAcross = way > 0 ? secondX : firstX;
  const lowDepth = way > 0 ? secondY : -firstY;
  const highAcross = way > 0 ? firstX : secondX;
  const highDepth = way > 0 ? firstY : -secondY;
  if (lowDepth <= 0 && highDepth <= 0) obstacles[at + NEAR] = Infinity;
  obstacles[at + NEAR] = Math.max(obstacles[at + NEAR]!, Math.min(lowDepth, highDepth));
  obstacles[at + FAR] = Math.max(obstacles[at + FAR]!, lowDepth, highDepth);
  if (lowDepth > 0 && lowAcross / lowDepth > obstacles[at + SLOPE]!) {
    obstacles[at + ACROSS] = lowAcross;
    obstacles[at + DEPTH] = lowDepth;
    obstacles[at + SLOPE] = lowAcross / lowDepth;
  }
  if (highDepth > 0 && highAcross / highDepth < obstacles[at + HIGH + SLOPE]!) {
    obstacles[at + HIGH + ACROSS] = highAcross;
    obstacles[at + HIGH + DEPTH] = highDepth;
    obstacles[at + HIGH + SLOPE] = highAcross / highDepth;
  }
}

/** Lists each occlusion under the first of `rows` rows that it reaches. The first of them lies at the depth `start`. */
function listObstacles(
  { plain, plainCount, others }: Occlusions,
  way: number,
  start: number,
  rows: number,
  cellSize: Fx,
): void {
  firstInRow.fill(NONE, 0, rows);
  for (let occlusion = 0; occlusion < plainCount + others.length; occlusion++) {
    const at = occlusion * OBSTACLE;
    const ends = 4 * occlusion;
    if (occlusion < plainCount && way * plain[ends + 1]! <= 0 && way * plain[ends + 3]! <= 0) continue;
    obstacles[at + SLOPE] = -Infinity;
    obstacles[at + HIGH + SLOPE] = Infinity;
    obstacles[at + NEAR] = obstacles[at + FAR] = 0;
    if (occlusion < plainCount) {
      narrow(at, plain[ends]!, plain[ends + 1]!, plain[ends + 2]!, plain[ends + 3]!, way);
    } else {
      for (const { first, second, touchesOrigin } of others[occlusion - plainCount]!) {
        if (touchesOrigin) obstacles[at + FAR] = Infinity;
        else narrow(at, first.x, first.y, second.x, second.y, way);
      }
    }
    const row = Math.max(0, Math.floor((obstacles[at + NEAR]! - start) / cellSize));
    if (row >= rows || obstacles[at + SLOPE]! >= obstacles[at + HIGH + SLOPE]!) continue;
    nextInRow[occlusion] = firstInRow[row | 0]!;
    firstInRow[row | 0] = occlusion;
  }
}

/** Shuts the wedges of the walls that a depth is past, and returns how many of the others still matter. */
function passWalls(count: number, depth: number): number {
  for (let index = 0; index < count; index++)
    if (obstacles[crossing[index]! * OBSTACLE + FAR]! <= depth) shut(obstacles, crossing[index]! * OBSTACLE);
  let kept = 0;
  for (let index = 0; index < count; index++)
    if (isInGap(obstacles, crossing[index]! * OBSTACLE)) crossing[kept++] = crossing[index]!;
  return kept;
}

/** Writes keys to `scratch` from `written` on, in the order of the sweep, and returns their new number. */
function sweepHalf(
  occlusions: Occlusions,
  way: number,
  { left, right, top, bottom }: CellBox,
  cellSize: Fx,
  written: number,
): number {
  const { x, y } = occlusions.origin;
  const ownRow = floorDivide(y, cellSize);
  const first = (way > 0 ? Math.max(ownRow + 1, top) : Math.min(ownRow - 1, bottom - 1)) | 0;
  const rows = way > 0 ? bottom - first : first - top + 1;
  const start = way > 0 ? first * cellSize - y : y - (first + 1) * cellSize;
  if (rows <= 0) return written;
  listObstacles(occlusions, way, start, rows, cellSize);
  openAll();

  let length = written;
  let count = 0;
  let nextFar = Infinity;
  for (let step = 0; step < rows; step++) {
    const row = first + way * step;
    const near = start + step * cellSize;
    for (let occlusion = firstInRow[step]!; occlusion !== NONE; occlusion = nextInRow[occlusion]!) {
      if (!isInGap(obstacles, occlusion * OBSTACLE)) continue;
      prepareRecord(occlusions, occlusion, cellSize);
      crossing[count++] = occlusion;
      nextFar = Math.min(nextFar, obstacles[occlusion * OBSTACLE + FAR]!);
    }
    if (nextFar <= near) {
      count = passWalls(count, near);
      if (!isAnyOpen()) break;
      nextFar = Infinity;
      for (let index = 0; index < count; index++)
        nextFar = Math.min(nextFar, obstacles[crossing[index]! * OBSTACLE + FAR]!);
    }

    let ends = spansInGaps(rowSpans, x, near, cellSize, left, right);
    for (let index = 0; index < count && ends > 0; index++) ends = cut(ends, crossing[index]!, row);
    for (let at = 0; at < ends; at++) scratch[length++] = keyOf(rowSpans[way > 0 ? at : ends - 1 - at]!, row);
  }
  return length;
}

function sweepOwnRow(occlusions: Occlusions, box: CellBox, cellSize: Fx, written: number): number {
  const { origin, plain, plainCount, others } = occlusions;
  const row = floorDivide(origin.y, cellSize) | 0;
  if (row < box.top || row >= box.bottom) return written;
  const above = row * cellSize - origin.y;
  const reachesRow = (one: number, other: number): boolean =>
    Math.min(one, other) <= above + cellSize && Math.max(one, other) >= above;
  const wallReachesRow = ({ wall: { a, b } }: Shadow): boolean => reachesRow(a.y - origin.y, b.y - origin.y);
  let ends = 2;
  rowSpans[0] = box.left;
  rowSpans[1] = box.right;
  for (let occlusion = 0; occlusion < plainCount + others.length && ends > 0; occlusion++) {
    const isMet =
      occlusion < plainCount
        ? reachesRow(plain[4 * occlusion + 1]!, plain[4 * occlusion + 3]!)
        : others[occlusion - plainCount]!.every(wallReachesRow);
    if (!isMet) continue;
    prepareRecord(occlusions, occlusion, cellSize);
    ends = cut(ends, occlusion, row);
  }
  for (let at = 0; at < ends; at++) scratch[written + at] = keyOf(rowSpans[at]!, row);
  return written + ends;
}

/** The cells of a box that no occlusion reaches into. */
export function cellsUnoccluded(occlusions: Occlusions, box: CellBox, cellSize: Fx): CellSet {
  if (box.left >= box.right) return CellSet.EMPTY;
  const count = occlusions.plainCount + occlusions.others.length;
  makeRoomFor(count);
  if (crossing.length < count) {
    obstacles = new Float64Array(2 * count * OBSTACLE);
    [nextInRow, crossing] = [new Int32Array(2 * count), new Int32Array(2 * count)];
  }

  const above = sweepHalf(occlusions, -1, box, cellSize, 0);
  for (let low = 0, high = above - 1; low < high; low++, high--) {
    const key = scratch[low]!;
    scratch[low] = scratch[high]!;
    scratch[high] = key;
  }
  return CellSet.ofScratch(sweepHalf(occlusions, 1, box, cellSize, sweepOwnRow(occlusions, box, cellSize, above)));
}
