import { areaContains } from "../../../geometry/cells/area.ts";
import type { Fx } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../geometry/basics/point.ts";
import type { Region } from "./model.ts";

export const isIn = ({ area, bottom, top }: Region, at: Point, elevation: Fx): boolean =>
  elevation >= (bottom ?? -Infinity) && elevation <= (top ?? Infinity) && areaContains(area, at);
