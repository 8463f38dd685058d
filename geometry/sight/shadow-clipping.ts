// Occlusions as flat records, to be cut from one row after another. It is `withoutRegion`, written out over arrays.
import type { Fx } from "../basics/fixed.ts";
import { regionOf, type Occlusions } from "./shadows.ts";

/** A record has a region's box, the number of its half-planes, and three numbers for each of up to four. */
const [LEFT, RIGHT, TOP, BOTTOM, END, PLANES] = [0, 1, 2, 3, 4, 5];
const RECORD = PLANES + 4 * 3;

let records = new Float64Array(64 * RECORD);

/** The spans of the row that is being worked on. */
export const rowSpans = new Int32Array(2 ** 16);

export function makeRoomFor(occlusions: number): void {
  if (records.length < occlusions * RECORD) records = new Float64Array(2 * occlusions * RECORD);
}

/** As (start + step * row) / divisor: the column where a row's cells begin, or stop, reaching into it. */
function addPlane(at: number, a: number, b: number, c: number, cellSize: Fx): void {
  // The box covers a level one.
  if (a === 0) return;
  const plane = records[at + END]!;
  // The cell's corner that lies deepest in the half-plane decides.
  records[plane] = -(b > 0 ? c + b * cellSize : c);
  records[plane + 1] = -b * cellSize;
  records[plane + 2] = a * cellSize;
  records[at + END] = plane + 3;
}

/** Occlusions are numbered with the plain ones first. */
export function prepareRecord(
  { origin, plain, plainCount, others }: Occlusions,
  occlusion: number,
  cellSize: Fx,
): void {
  const at = occlusion * RECORD;
  records[at + END] = at + PLANES;
  if (occlusion >= plainCount) {
    const { left, right, top, bottom, planes } = regionOf(others[occlusion - plainCount]!, origin, cellSize);
    records.set([left, right, top, bottom], at);
    for (const { a, b, c } of planes) addPlane(at, a, b, c, cellSize);
    return;
  }
  const { x, y } = origin;
  const firstX = plain[4 * occlusion]!;
  const firstY = plain[4 * occlusion + 1]!;
  const secondX = plain[4 * occlusion + 2]!;
  const secondY = plain[4 * occlusion + 3]!;
  // It begins at its wall, and runs on for ever only in the ways that its edges point.
  records[at + LEFT] = firstX < 0 || secondX < 0 ? -Infinity : Math.floor((x + Math.min(firstX, secondX)) / cellSize);
  records[at + RIGHT] = firstX > 0 || secondX > 0 ? Infinity : Math.ceil((x + Math.max(firstX, secondX)) / cellSize);
  records[at + TOP] = firstY < 0 || secondY < 0 ? -Infinity : Math.floor((y + Math.min(firstY, secondY)) / cellSize);
  records[at + BOTTOM] = firstY > 0 || secondY > 0 ? Infinity : Math.ceil((y + Math.max(firstY, secondY)) / cellSize);
  const alongX = firstX - secondX;
  const alongY = firstY - secondY;
  addPlane(at, -alongY, alongX, alongY * (x + firstX) - alongX * (y + firstY), cellSize);
  addPlane(at, -firstY, firstX, firstY * x - firstX * y, cellSize);
  addPlane(at, secondY, -secondX, secondX * y - secondY * x, cellSize);
}

function cutFromMany(length: number, from: number, to: number): number {
  let kept = 0;
  for (let at = 0; at < length; at += 2) {
    const start = rowSpans[at]!;
    const end = rowSpans[at + 1]!;
    if (start < from && end > to) {
      for (let last = length - 1; last > at; last--) rowSpans[last + 2] = rowSpans[last]!;
      rowSpans[at + 1] = from;
      rowSpans[at + 2] = to;
      return length + 2;
    }
    if (start >= from && end <= to) continue;
    rowSpans[kept++] = start >= from && start < to ? to : start;
    rowSpans[kept++] = end > from && end <= to ? from : end;
  }
  return kept;
}

/** Cuts a prepared occlusion from the first `length` numbers of `rowSpans`, and returns their new length. */
export function cut(length: number, occlusion: number, row: number): number {
  const all = records;
  const at = occlusion * RECORD;
  if (row < all[at + TOP]! || row >= all[at + BOTTOM]!) return length;
  let from = rowSpans[0]! > all[at + LEFT]! ? rowSpans[0]! : all[at + LEFT]!;
  let to = rowSpans[length - 1]! < all[at + RIGHT]! ? rowSpans[length - 1]! : all[at + RIGHT]!;
  for (let plane = at + PLANES, end = all[at + END]! | 0; plane < end; plane += 3) {
    const bound = all[plane]! + all[plane + 1]! * row;
    const divisor = all[plane + 2]!;
    // Most bounds lie outside what is left, and multiplying finds that sooner than dividing.
    if (divisor > 0) {
      if (bound > from * divisor) from = Math.floor(bound / divisor);
    } else if (bound > to * divisor) {
      to = Math.ceil(bound / divisor);
    }
  }
  return from < to ? cutFromMany(length, from | 0, to | 0) : length;
}
