// The slopes from an eye that no wall has yet shut, in one quarter of the walk to its horizon.

/** A slope that has been worked out, and is no wall's end, is trusted only this far. */
export const SLOPE_ERROR = 1e-9;

/** As ascending pairs. */
export const open: number[] = [SLOPE_ERROR];
export let openLength = 0;

/** The slopes behind each limited wall that has been passed, as pairs, and the walls. */
const limitedSlopes: number[] = [SLOPE_ERROR];
const limitedWalls: unknown[] = [];
let limitedCount = 0;

export function openQuarter(): void {
  open[0] = -1;
  open[1] = 1;
  openLength = 2;
  limitedCount = 0;
}

export function shut(low: number, high: number): void {
  let first = 0;
  while (first < openLength && open[first + 1]! <= low) first += 2;
  let last = first;
  while (last < openLength && open[last]! < high) last += 2;
  if (first === last) return;
  const before = open[first]!;
  const after = open[last - 1]!;
  const kept = (before < low ? 2 : 0) + (after > high ? 2 : 0);
  if (open.length < openLength + 2) open.push(SLOPE_ERROR, SLOPE_ERROR);
  if (first + kept > last) for (let at = openLength - 1; at >= last; at--) open[at + 2] = open[at]!;
  else for (let at = last; at < openLength; at++) open[first + kept + at - last] = open[at]!;
  openLength += first + kept - last;
  if (before < low) {
    open[first++] = before;
    open[first++] = low;
  }
  if (after > high) {
    open[first] = high;
    open[first + 1] = after;
  }
}

function isAnyOpen(low: number, high: number): boolean {
  for (let at = 0; at < openLength && open[at]! < high; at += 2) if (open[at + 1]! > low) return true;
  return false;
}

/** A limited wall shuts only the slopes that lie behind another too. One that is given again must cover no less. */
export function shutLimited(low: number, high: number, wall: unknown): void {
  if (!isAnyOpen(low, high)) return;
  let place = limitedCount;
  for (let index = 0; index < limitedCount; index++) {
    const from = Math.max(low, limitedSlopes[2 * index]!);
    const to = Math.min(high, limitedSlopes[2 * index + 1]!);
    if (limitedWalls[index] === wall) place = index;
    else if (from < to) shut(from, to);
  }
  if (place === limitedCount) limitedCount++;
  limitedSlopes[2 * place] = low;
  limitedSlopes[2 * place + 1] = high;
  limitedWalls[place] = wall;
}
