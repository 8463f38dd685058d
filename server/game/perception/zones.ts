import type { Point } from "../../../geometry/basics/point.ts";
import { representativeOf } from "../../../geometry/sound/zone.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import { Memo } from "../../basics/memo.ts";
import { squares } from "../scene/model.ts";
import type { Floor } from "../truth/state.ts";

/** In grid squares: no source is further than this from its representative. */
export const ZONE_REACH = 2 * quantities.zoneSide.value;

/** By walls first: a point may be remembered for good, and must not hold on to the walls of its time. */
const representativesByWalls = new Memo<Memo<Point | null>>();
/** Keyed by where the walls lie, which a plain door does not change by opening. */
const zonesByWalls = new Memo<Map<number, Point>>();

/** What stands for an unseen source. Null for one that is walled into a pillar. */
export const zoneRepresentativeOf = ({ scene, occluders }: Floor, source: Point): Point | null =>
  representativesByWalls
    .get(occluders, [scene.gridSize], () => new Memo())
    .get(source, [], () =>
      representativeOf(
        occluders,
        source,
        squares(scene, quantities.zoneSide.value),
        zonesByWalls.get(occluders.ends, [scene.gridSize], () => new Map()),
      ),
    );
