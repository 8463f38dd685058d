// Each is checked before the work that it bounds.
import { ceilDivide, toFx, toPixels, type Fx } from "../../geometry/fixed.ts";
import type { Segment } from "../../geometry/point.ts";
import { SLACK } from "../../geometry/slack.ts";
import { PIECE_SIDE } from "../../schemas/pictures.ts";
import { limits } from "../../schemas/quantities.ts";
import { checkLimit, Refusal } from "../refusal.ts";
import { squares, type Setting } from "./model.ts";

type Counted =
  "walls" | "secretDoors" | "lights" | "sounds" | "tokens" | "tiles" | "regions" | "regionCorners" | "levels";

export const checkCount = (count: number, what: Counted): void => checkLimit("the scene", count, limits[`${what}Max`]);

/** One glance can explore every piece of a canvas, however few squares it has. */
export function whyTooLargeToPaint({ width, height }: Setting): string | null {
  const pieces = ceilDivide(width, toFx(PIECE_SIDE)) * ceilDivide(height, toFx(PIECE_SIDE));
  const most = limits.artPiecesMax.value;
  if (pieces <= most) return null;
  return `the canvas has ${pieces} pieces of ${PIECE_SIDE} px a side, and the limit is ${most}; give the scene fewer pixels or less padding`;
}

/** A square counts once for each sound that might reach it, from its own level or through the floors. */
export function checkSoundReach(floors: readonly Setting[]): void {
  const scene = floors[0]!;
  const sounds = new Map(floors.flatMap((floor) => floor.sounds.map((sound) => [sound.id, sound])));
  const along = (radius: Fx, length: Fx): number => Math.ceil(Math.min(2 * radius, length) / squares(scene, 1));
  const reach = [...sounds.values()].reduce(
    (sum, { radius }) => sum + floors.length * along(radius, scene.width) * along(radius, scene.height),
    0,
  );
  const most = limits.soundReachMax.value;
  if (reach > most) {
    throw new Refusal(
      `the ambient sounds reach ${reach} grid squares between them, and the limit is ${most}; give them smaller radii`,
    );
  }
}

/** More than there are walls, so that a wall's left edge and its place sort as one number. */
const PLACES = 2 ** 16;

/** Tidying and sight compare each wall with those whose boxes meet its own, so a heap costs the square of its size. */
export function checkCrowding(walls: readonly Segment[]): void {
  const most = limits.wallPairsMax.value;
  if (walls.length ** 2 / 2 <= most) return;
  const order = new Float64Array(walls.length);
  walls.forEach(({ a, b }, place) => (order[place] = Math.min(a.x, b.x) * PLACES + place));
  const sorted = Array.from(order.sort(), (key) => walls[key - Math.floor(key / PLACES) * PLACES]!);
  const edge = (of: (wall: Segment) => number): Int32Array => new Int32Array(sorted.map(of));
  const lefts = edge(({ a, b }) => Math.min(a.x, b.x) - SLACK);
  const tops = edge(({ a, b }) => Math.min(a.y, b.y) - SLACK);
  const bottoms = edge(({ a, b }) => Math.max(a.y, b.y) + SLACK);

  let [pairs, worst, worstPairs] = [0, 0, 0];
  for (let one = 0; one < sorted.length && pairs <= most; one++) {
    const right = Math.max(sorted[one]!.a.x, sorted[one]!.b.x) + SLACK;
    const [top, bottom, before] = [tops[one]!, bottoms[one]!, pairs];
    for (let other = one + 1; other < lefts.length && lefts[other]! <= right; other++)
      if (tops[other]! <= bottom && bottoms[other]! >= top) pairs++;
    if (pairs - before > worstPairs) [worst, worstPairs] = [one, pairs - before];
  }
  if (pairs <= most) return;
  const [x, y] = [sorted[worst]!.a.x, sorted[worst]!.a.y].map((value) => Math.round(toPixels(value)));
  throw new Refusal(
    `too many walls cross or lie on one another: the one from (${x}, ${y}) overlaps at least ${worstPairs} others, ` +
      `and the limit is ${most} such pairs in all`,
  );
}
