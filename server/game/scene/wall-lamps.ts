import { edgesOf } from "../../../geometry/sight/beam.ts";
import { OccluderSet } from "../../../geometry/walls/occluder-set.ts";
import type { Occluder } from "../../../geometry/walls/occluder.ts";
import { boxAround } from "../../../geometry/basics/point.ts";
import { isWithin } from "../../../geometry/basics/predicates.ts";
import type { Lamp } from "./model.ts";

/**
 * Map makers put a cone of light exactly on a window or wall, facing into the room. The tie rule would put half of
 * them behind their walls, so each is moved a sixteenth of a pixel the way that it faces.
 */
export function offTheWall(lamps: readonly Lamp[], occluders: readonly Occluder[]): Lamp[] {
  const walls = OccluderSet.unjoined(lamps.some(({ angle }) => angle < 360) ? occluders : []);
  return lamps.map((lamp) => {
    const { at, angle, rotation } = lamp;
    const wall = angle < 360 ? walls.near(boxAround([at])).find((each) => isWithin(0, at, each)) : undefined;
    if (wall === undefined) return lamp;
    const [facing] = edgesOf({ origin: at, radius: null, rotation, angle: 0 });
    const normal = { x: wall.a.y - wall.b.y, y: wall.b.x - wall.a.x };
    const side = Math.sign(facing.x * normal.x + facing.y * normal.y);
    return { ...lamp, at: { x: at.x + side * Math.sign(normal.x), y: at.y + side * Math.sign(normal.y) } };
  });
}
