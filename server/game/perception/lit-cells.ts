import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { cellsInBeam } from "../../../geometry/sight/mask.ts";
import type { Floor } from "../truth/state.ts";
import { cellSizeOf, type Lamp } from "../scene/model.ts";
import type { Darkness } from "./darkness.ts";
import { beamOf } from "./lamps.ts";

export interface LitCells {
  /** Includes the bright ones. */
  readonly lit: CellSet;
  readonly bright: CellSet;
}

export const NO_CELLS: LitCells = { lit: CellSet.EMPTY, bright: CellSet.EMPTY };

export const together = (one: LitCells, other: LitCells): LitCells => ({
  lit: one.lit.union(other.lit),
  bright: one.bright.union(other.bright),
});

export function cellsLitBy(lamp: Lamp, reach: CellSet, { scene }: Floor, darkness: Darkness): LitCells {
  const lit = darkness.cellsUnhidden(lamp.at, reach);
  return { lit, bright: cellsInBeam(beamOf(lamp, lamp.bright), lit, cellSizeOf(scene)) };
}
