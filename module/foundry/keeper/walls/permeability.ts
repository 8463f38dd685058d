// What the authority will make of a wall, from Foundry's own codes.
import { guessMaterial, MATERIALS, type Material } from "../../../../schemas/foundry-data/materials.ts";
import type { WallData } from "../../platform/wall-sheets.ts";

export type Sense = "acoustic" | "optic";

const [NONE, LIMITED, PROXIMITY] = [0, 10, 30];
const PLAIN_DOOR = 1;
export const SECRET_DOOR = 2;

/** Anything that the authority would pass over counts as unset. */
export function flagsOf({ flags }: WallData): { material: Material | null } & Record<Sense, number | null> {
  const { material, acoustic, optic } = flags?.keyhole ?? {};
  return {
    material: Object.hasOwn(MATERIALS, material ?? "") ? (material as Material) : null,
    acoustic: Number.isFinite(acoustic) ? acoustic! : null,
    optic: Number.isFinite(optic) ? optic! : null,
  };
}

/** The material of a wall that is given none. A secret door is disguised only while it has no number of its own. */
export function guessFor(wall: WallData): Material | "disguised" {
  const { acoustic, optic } = flagsOf(wall);
  if (wall.door === SECRET_DOOR && acoustic === null && optic === null) return "disguised";
  return guessMaterial({
    stopsMovement: wall.move !== NONE,
    isSeenThrough: wall.sight === NONE || (wall.sight === PROXIMITY && Boolean(wall.threshold?.sight)),
    isTerrainToSound: wall.sound === LIMITED,
    isPlainDoor: wall.door === PLAIN_DOOR,
  });
}

export const passesWhole = (wall: WallData, sense: Sense): boolean =>
  (sense === "acoustic" ? wall.sound : wall.light) === NONE;

/** The percentage that its material lets through. */
export function percentByMaterial(wall: WallData, sense: Sense): number | "disguised" {
  const material = flagsOf(wall).material ?? guessFor(wall);
  return material === "disguised" ? material : 100 * MATERIALS[material][sense];
}
