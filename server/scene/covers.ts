// Where pictures lie over tokens.
import { areaContains } from "../../geometry/area.ts";
import type { Fx } from "../../geometry/fixed.ts";
import type { Point } from "../../geometry/point.ts";
import { limits } from "../../schemas/quantities.ts";
import { canvasHeight, canvasPoint, within } from "./fields.ts";
import type { Cover, Picture } from "./model.ts";

const FAR = limits.coordinateMax.value;
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

/** In pixels, and in order round it. */
export function cornersOf({
  x,
  y,
  width,
  height,
  anchorX,
  anchorY,
  scaleX,
  scaleY,
  rotation,
}: Picture): [number, number][] {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return CORNERS.map(([left, top]) => {
    const [across, down] = [(left - anchorX) * width * scaleX, (top - anchorY) * height * scaleY];
    return [x + across * cos - down * sin, y + across * sin + down * cos];
  });
}

/** A picture's frame, at its height. */
export function coverOf(picture: Picture, pixelsPerUnit: number): Cover {
  const corners = cornersOf(picture).map(([x, y]) =>
    canvasPoint(within(-FAR, x || 0, FAR), within(-FAR, y || 0, FAR), "a picture"),
  );
  return { area: [{ corners, isHole: false }], elevation: canvasHeight(picture.order[0] * pixelsPerUnit) };
}

/** A token that stands at a picture's own height is drawn over it. */
export const isUnder = (cover: Cover, at: Point, elevation: Fx): boolean =>
  elevation < cover.elevation && areaContains(cover.area, at);
