// Where pictures lie over tokens.
import { floorDivide, type Fx } from "../../../geometry/basics/fixed.ts";
import { cross, minus, type Point } from "../../../geometry/basics/point.ts";
import { areaContains } from "../../../geometry/cells/area.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { OPACITY_SIDE } from "../../../schemas/wire/pictures.ts";
import { canvasHeight, canvasPoint, within } from "./fields.ts";
import { isForeground } from "./foundry-pictures.ts";
import type { Cover } from "./model.ts";
import { cornersOf, type Picture } from "./picture.ts";

const FAR = limits.coordinateMax.value;
/** A picture's frame, at its height. */
export function coverOf(picture: Picture, pixelsPerUnit: number): Cover {
  const corners = cornersOf(picture).map(([x, y]) =>
    canvasPoint(within(-FAR, x || 0, FAR), within(-FAR, y || 0, FAR), "a picture"),
  );
  return {
    area: [{ corners, isHole: false }],
    elevation: canvasHeight(picture.order[0] * pixelsPerUnit),
    src: picture.fit === "fill" ? picture.src : null,
    // A foreground spans the whole map, and is mostly clear.
    presumed: isForeground(picture) ? "clear" : "solid",
  };
}

/** What is known of each uploaded file, by its address. */
export type Opacities = ReadonlyMap<string, { readonly opacity?: string }>;

function isSolidAt({ area, src, presumed }: Cover, at: Point, files: Opacities): boolean {
  const opacity = src === null ? undefined : files.get(src)?.opacity;
  if (opacity === undefined) return presumed === "solid";
  const [origin, right, , below] = area[0]!.corners as [Point, Point, Point, Point];
  const [across, down, offset] = [minus(right, origin), minus(below, origin), minus(at, origin)];
  const partOf = (share: number): number =>
    within(0, floorDivide(share * OPACITY_SIDE, cross(across, down)), OPACITY_SIDE - 1);
  const bit = partOf(cross(across, offset)) * OPACITY_SIDE + partOf(cross(offset, down));
  return (Number.parseInt(opacity[bit >> 2] ?? "f", 16) & (8 >> (bit & 3))) !== 0;
}

/** A token that stands at a picture's own height is drawn over it. */
export const isUnder = (cover: Cover, at: Point, elevation: Fx, files: Opacities): boolean =>
  elevation < cover.elevation && areaContains(cover.area, at) && isSolidAt(cover, at, files);
