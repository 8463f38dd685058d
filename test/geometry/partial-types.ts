// Compiled by partial.test.ts, and never run.
import type { Box, Point } from "../../geometry/basics/point.ts";
import type { PartialSet } from "../../geometry/routes/partial-set.ts";
import { findPath } from "../../geometry/routes/path.ts";
import type { OccluderSet } from "../../geometry/walls/occluder-set.ts";

export function misuse(partial: PartialSet, complete: OccluderSet, from: Point, to: Point, bounds: Box) {
  // @ts-expect-error
  partial.isClear("sight", from, to);
  // @ts-expect-error
  findPath(partial, from, to, bounds, 1);
  // @ts-expect-error
  partial.exact.isClear("sight", from, to);
  // @ts-expect-error
  partial = complete;
}

type Same<One, Other> = [One, Other] extends [Other, One] ? true : false;
type Answer<Query extends keyof PartialSet> = ReturnType<PartialSet[Query]>;

export const nothingElseIsSaid: [
  Same<keyof PartialSet, "sight" | "path" | "attenuation">,
  Same<Answer<"sight">, { kind: "Blocked" } | { kind: "Incomplete" }>,
  Same<Answer<"path">, { kind: "Unreachable" } | { kind: "Incomplete" }>,
  Same<Answer<"attenuation">, { kind: "AtLeast"; bound: number } | { kind: "Incomplete" }>,
] = [true, true, true, true];
