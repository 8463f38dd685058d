/** Walls along y = 500 on a grid of 20 px to the unit, and whether Keyhole has each stop sight from above and below. */
export const WALL_CASES: readonly { wall: Record<string, unknown>; fromAbove: boolean; fromBelow: boolean }[] = [
  { wall: {}, fromAbove: true, fromBelow: true },
  { wall: { sight: 0 }, fromAbove: false, fromBelow: false },
  { wall: { sight: 10 }, fromAbove: false, fromBelow: false },
  { wall: { dir: 1 }, fromAbove: true, fromBelow: false },
  { wall: { dir: 2 }, fromAbove: false, fromBelow: true },
  { wall: { door: 1, ds: 0 }, fromAbove: true, fromBelow: true },
  { wall: { door: 1, ds: 1 }, fromAbove: false, fromBelow: false },
  { wall: { door: 2, ds: 2 }, fromAbove: true, fromBelow: true },
  { wall: { sight: 30, threshold: { sight: 5 } }, fromAbove: false, fromBelow: true },
  { wall: { sight: 40, threshold: { sight: 5 } }, fromAbove: true, fromBelow: false },
];

export function layOut(index: number): { c: number[] } & Record<"above" | "below", { x: number; y: number }> {
  const left = 100 + 150 * index;
  return { c: [left, 500, left + 100, 500], above: { x: left + 50, y: 450 }, below: { x: left + 50, y: 700 } };
}
