import { ONE, toFraction, TOLERANCE } from "../../../geometry/basics/fixed.ts";
import { comparePoints, cross, distance, middleOf, minus } from "../../../geometry/basics/point.ts";
import { OccluderSet } from "../../../geometry/walls/occluder-set.ts";
import type { Occluder } from "../../../geometry/walls/occluder.ts";
import { wallsNear } from "../../../geometry/walls/weld.ts";
import {
  guessMaterial,
  MATERIALS,
  type Material,
  type MaterialFlags,
} from "../../../schemas/foundry-data/materials.ts";
import { within } from "./fields.ts";

type Wall = Omit<Occluder, "acoustic" | "optic">;

const namedIn = ({ material }: MaterialFlags): Material | undefined =>
  Object.hasOwn(MATERIALS, material ?? "") ? (material as Material) : undefined;

export const isGiven = (flags: MaterialFlags = {}): boolean =>
  (namedIn(flags) ?? flags.acoustic ?? flags.optic ?? null) !== null;

/** A sense that Foundry says the wall does not stop passes whole, whatever it is made of. */
export function withMaterial(wall: Wall, flags: MaterialFlags = {}): Occluder {
  const { id, a, b, move, sight, sound, light, stops, door } = wall;
  const nature = {
    stopsMovement: move.kind !== "none",
    isSeenThrough: sight.kind === "none" || sight.kind === "passes-near",
    isTerrainToSound: sound.kind === "limited",
    isPlainDoor: door?.secret === false,
  };
  const material = MATERIALS[namedIn(flags) ?? guessMaterial(nature)];
  const share = (sense: "acoustic" | "optic"): number =>
    toFraction(within(0, (flags[sense] ?? 100 * material[sense]) / 100, 1));
  // Spelt out, so that every wall has one shape in the engine. Loops over them are faster for it.
  return {
    id,
    a,
    b,
    move,
    sight,
    light,
    sound,
    stops,
    door,
    acoustic: sound.kind === "none" ? ONE : share("acoustic"),
    optic: light.kind === "none" ? ONE : share("optic"),
  };
}

/** A secret door that has no material of its own takes that of the wall that it goes on from. */
export function withSecretDoorsDisguised(
  occluders: readonly Occluder[],
  hasOwn: (door: Occluder) => boolean,
): Occluder[] {
  const isBare = (wall: Occluder): boolean => wall.door?.secret === true && !hasOwn(wall);
  const walls = OccluderSet.unjoined(occluders.some(isBare) ? occluders : []);
  const reachedFrom = new Map<Occluder, Set<Occluder>>();
  /** Through the other leaves of a double door. What an earlier door reached is not walked again. */
  function reachOf(door: Occluder): Set<Occluder> {
    const [reached, leaves] = [new Set([door]), [door]];
    for (const leaf of leaves) {
      for (const wall of [...wallsNear(walls, leaf, "a", TOLERANCE), ...wallsNear(walls, leaf, "b", TOLERANCE)]) {
        if (reached.has(wall)) continue;
        for (const each of reachedFrom.get(wall) ?? [wall]) reached.add(each);
        if (isBare(wall) && !reachedFrom.has(wall)) leaves.push(wall);
      }
    }
    reachedFrom.set(door, reached);
    return reached;
  }
  return occluders.map((door) => {
    if (!isBare(door)) return door;
    const neighbours = [...reachOf(door)].filter(
      (wall) => wall.door === null && wall.sound.kind === door.sound.kind && wall.light.kind === door.light.kind,
    );
    const bend = ({ a, b }: Occluder): number =>
      Math.abs(cross(minus(b, a), minus(door.b, door.a))) / Math.max(distance(a, b), 1);
    const [host = door] = neighbours.sort(
      (one, other) => bend(one) - bend(other) || comparePoints(middleOf(one), middleOf(other)),
    );
    if (host.acoustic === door.acoustic && host.optic === door.optic) return door;
    return { ...door, acoustic: host.acoustic, optic: host.optic };
  });
}
