import { toPixels } from "../../geometry/basics/fixed.ts";
import type { Point } from "../../geometry/basics/point.ts";

export const inPixels = ({ x, y }: Point): [number, number] => [toPixels(x), toPixels(y)];
