import { TOTAL_ATTENUATION, type Fraction, type Fx } from "../basics/fixed.ts";
import { samePoint, toward, type Point } from "../basics/point.ts";
import { compareCrossings, crosses, distanceToCrossing } from "../basics/predicates.ts";
import type { OccluderSet } from "./occluder-set.ts";
import { attenuationBy, barrierTo, type Occluder, type Sense } from "./occluder.ts";

export function totalAttenuation(sense: "sound" | "light", source: Point, crossed: readonly Occluder[]): Fraction {
  const sum = crossed.reduce((total, occluder) => total + attenuationBy(sense, source, occluder), 0);
  return Math.min(sum, TOTAL_ATTENUATION);
}

export interface Obstruction {
  /** More than one where they overlap. */
  readonly nearest: readonly Occluder[];
  /** A point on the line, `margin` or a little more short of them, that can be reached from its start. */
  readonly stop: Point;
}

/** The first occluders on a line that are solid to a sense coming from `source`. */
export function firstObstruction(
  occluders: OccluderSet,
  sense: Sense,
  line: { from: Point; to: Point; source: Point },
  margin: Fx,
): Obstruction | null {
  const { from, to, source } = line;
  const crossed = occluders.crossedBy(from, to, sense);
  if (crossed.length === 0) return null;
  const solid = crossed.filter((occluder) => barrierTo(sense, source, occluder) === "solid");
  if (solid.length === 0) return null;
  const [first] = solid.sort((one, other) => compareCrossings(from, to, one, other));
  const nearest = solid.filter((occluder) => occluder === first || compareCrossings(from, to, first!, occluder) === 0);
  const least = distanceToCrossing(from, to, first!);
  // At a grazing angle, rounding can put a point that is short of the wall on its far side.
  for (let short = Math.max(margin, 1); ; short *= 2) {
    const stop = toward(from, to, least - short);
    if (samePoint(stop, from) || !solid.some((occluder) => crosses(from, stop, occluder))) return { nearest, stop };
  }
}
