// The fixed points at which light can come through an occluder that stops it.
import type { Fraction, Fx } from "../basics/fixed.ts";
import { middleOf, toward, type Box, type Point } from "../basics/point.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import { attenuationBy, barrierTo, isPlainDoor, isWindow, type Occluder } from "../walls/occluder.ts";
import { totalAttenuation } from "../walls/rays.ts";
import { eachOf, middleOfPiece, piecesOf } from "../walls/segment-pieces.ts";

export interface LightGap {
  readonly at: Point;
  readonly occluder: Occluder;
}

/** A point on a slanted line is rounded, so a ray to it stops this far short. */
const ROUNDING_MARGIN: Fx = 2;

export const justBefore = ({ at }: LightGap, from: Point): Point => toward(at, from, ROUNDING_MARGIN);

/**
 * The middle of a door or window. On anything else, each place where it crosses a line through the centres of grid
 * squares, which says nothing of where it ends.
 */
export function lightGapsOf(occluders: OccluderSet, bounds: Box, spacing: Fx): LightGap[] {
  return occluders.near(bounds).flatMap((occluder) => {
    if (occluder.optic === 0 || occluder.light.kind === "none" || occluder.door?.state === "open") return [];
    if (isPlainDoor(occluder) || isWindow(occluder)) return { at: middleOf(occluder), occluder };
    const pieces = eachOf(piecesOf(occluder, spacing));
    return pieces.map((piece) => ({ at: middleOfPiece(occluder, piece, spacing), occluder }));
  });
}

/** What light from a source has lost once it is through. Null if the occluder does not stop that light anyway. */
export function attenuationThrough(occluders: OccluderSet, source: Point, gap: LightGap): Fraction | null {
  const { at, occluder } = gap;
  if (barrierTo("light", source, occluder) !== "solid") return null;
  const front = justBefore(gap, source);
  const back = { x: 2 * at.x - front.x, y: 2 * at.y - front.y };
  const others = new Set([...occluders.crossedBy(source, front), ...occluders.crossedBy(front, back)]);
  others.delete(occluder);
  return attenuationBy("light", source, occluder) + totalAttenuation("light", source, [...others]);
}
