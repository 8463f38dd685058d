// Some of a level's occluders. An unknown one can only add obstruction, so every answer here holds whatever else is
// there, and none can say that a way is open.
import { attenuationOf, TOLERANCE, TOTAL_ATTENUATION, type Fraction } from "../basics/fixed.ts";
import type { Point } from "../basics/point.ts";
import { OccluderSet } from "../walls/occluder-set.ts";
import { barrierTo, isPlainDoor, type Barrier, type Occluder, type Sense } from "../walls/occluder.ts";
import { totalAttenuation } from "../walls/rays.ts";
import { leastCost, spansOf, type CostOf, type Span } from "./enclosure.ts";
import { sureCrossings, type Trace } from "./trace.ts";

/** What is known settles nothing. */
export type Incomplete = { readonly kind: "Incomplete" };
export type Blocked = { readonly kind: "Blocked" };
export type Unreachable = { readonly kind: "Unreachable" };
export type AtLeast = { readonly kind: "AtLeast"; readonly bound: Fraction };

const INCOMPLETE: Incomplete = { kind: "Incomplete" };

/** Each wall is given once, in one of three ways. */
export interface KnownWalls {
  /** Just as the complete set's queries meet them, with each closed secret door already made one with its wall. */
  readonly met?: readonly Occluder[];
  /** As given to the complete set, where an unknown secret door may join one, lengthen it and shift it by `TOLERANCE`. */
  readonly drawn?: readonly Occluder[];
  readonly traced?: readonly Trace[];
}

type WallProperties = Omit<Trace, "points" | "margin">;

/** What a wall is to any source on one side. A threshold needs the source's distance to the whole wall. */
function sureBarrier(sense: Sense, wall: WallProperties, side: "left" | "right"): Barrier {
  if (wall.door?.state === "open" || (wall.stops !== "both" && wall.stops !== side)) return "none";
  const restriction = wall[sense];
  return "threshold" in restriction ? "none" : restriction.kind;
}

const sureAttenuation = (sense: "sound" | "light", wall: WallProperties, side: "left" | "right"): Fraction =>
  sureBarrier(sense, wall, side) === "none" ? 0 : attenuationOf(sense === "sound" ? wall.acoustic : wall.optic);

export class PartialSet {
  private spans: readonly Span[] | undefined;

  private constructor(
    private readonly exact: OccluderSet,
    private readonly traces: readonly Trace[],
  ) {}

  static of({ met = [], drawn = [], traced = [] }: KnownWalls): PartialSet {
    const shiftable = drawn.filter((wall) => !isPlainDoor(wall));
    return new PartialSet(OccluderSet.unjoined([...met, ...drawn.filter(isPlainDoor)]), [
      ...traced,
      ...shiftable.map((wall) => ({ ...wall, points: [wall.a, wall.b], margin: TOLERANCE })),
    ]);
  }

  sight(from: Point, to: Point): Blocked | Incomplete {
    const barriers = [
      ...this.exact.crossedBy(from, to).map((wall) => barrierTo("sight", from, wall)),
      ...this.acrossTraces(from, to, (trace, side) => sureBarrier("sight", trace, side)),
    ];
    const isBlocked = barriers.includes("solid") || barriers.filter((barrier) => barrier === "limited").length >= 2;
    return isBlocked ? { kind: "Blocked" } : INCOMPLETE;
  }

  /** Without opening a door. Limited walls enclose nothing, since a path can halt between two of them. */
  path(from: Point, to: Point): Unreachable | Incomplete {
    const costOf: CostOf = (wall, side) => Number(sureBarrier("move", wall, side) === "solid");
    return this.leastCost(from, to, costOf, 1) > 0 ? { kind: "Unreachable" } : INCOMPLETE;
  }

  /** What walls take from light on the straight line, or from sound on whichever route it takes. */
  attenuation(sense: "sound" | "light", from: Point, to: Point): AtLeast | Incomplete {
    const bound =
      sense === "sound"
        ? this.leastCost(from, to, (wall, side) => sureAttenuation(sense, wall, side), TOTAL_ATTENUATION)
        : this.acrossTraces(from, to, (trace, side) => sureAttenuation(sense, trace, side)).reduce(
            (sum, each) => Math.min(sum + each, TOTAL_ATTENUATION),
            totalAttenuation(sense, from, this.exact.crossedBy(from, to)),
          );
    return bound > 0 ? { kind: "AtLeast", bound } : INCOMPLETE;
  }

  private acrossTraces<Value>(from: Point, to: Point, of: (trace: Trace, side: "left" | "right") => Value): Value[] {
    return this.traces.flatMap((trace) => sureCrossings(trace, from, to).map((side) => of(trace, side)));
  }

  /** Only exact walls enclose: where two others seem to meet there may be a gap. */
  private leastCost(from: Point, to: Point, costOf: CostOf, enough: number): number {
    return leastCost((this.spans ??= spansOf(this.exact)), from, to, costOf, enough);
  }
}
