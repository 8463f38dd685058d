// What walls are made of. A wall keeps its own in Foundry, under `flags.keyhole`.

/** In grid squares: the open air that costs a sound as much as a wall that halves it. */
export const HALVING_DISTANCE = 6;

/** The share of sound and of light that passes. */
export const MATERIALS = {
  stone: { acoustic: 1 / 4096, optic: 0 },
  plaster: { acoustic: 1 / 64, optic: 0 },
  wood: { acoustic: 1 / 16, optic: 0 },
  door: { acoustic: 1 / 8, optic: 1 / 32 },
  shutter: { acoustic: 1 / 4, optic: 1 / 8 },
  glass: { acoustic: 1 / 16, optic: 7 / 8 },
  curtain: { acoustic: 3 / 4, optic: 1 / 64 },
  foliage: { acoustic: 1 / 2, optic: 1 / 4 },
  bars: { acoustic: 1, optic: 7 / 8 },
} as const;

export type Material = keyof typeof MATERIALS;

/** Each may be null or absent. The two numbers are percentages, and replace the material's. */
export interface MaterialFlags {
  readonly material?: string | null;
  readonly acoustic?: number | null;
  readonly optic?: number | null;
}

/** What a wall stops, as Foundry has it. */
export interface WallNature {
  readonly stopsMovement: boolean;
  /** From nearby, at least. */
  readonly isSeenThrough: boolean;
  readonly isTerrainToSound: boolean;
  readonly isPlainDoor: boolean;
}

/** For a wall that has been given none. */
export function guessMaterial({ stopsMovement, isSeenThrough, isTerrainToSound, isPlainDoor }: WallNature): Material {
  if (isTerrainToSound) return "foliage";
  if (isSeenThrough) return "glass";
  if (!stopsMovement) return "curtain";
  return isPlainDoor ? "door" : "stone";
}
