import { floorDivide } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../geometry/basics/point.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { boundaryOf } from "../../../geometry/sight/cell-boundary.ts";
import { cellsInLineOf } from "../../../geometry/sight/mask.ts";
import { Memo } from "../../basics/memo.ts";
import { cellSizeOf, type Lamp } from "../scene/model.ts";
import { reachOf, type Surroundings } from "./lamps.ts";

/** What darkness sources make. Neither sight nor light passes into it, out of it or through it. */
export interface Darkness {
  readonly cells: CellSet;
  hides(from: Point, to: Point): boolean;
  cellsUnhidden(from: Point, among: CellSet): CellSet;
}

const NO_DARKNESS: Darkness = { cells: CellSet.EMPTY, hides: () => false, cellsUnhidden: (_from, among) => among };

const outshines = (lamp: Lamp, source: Lamp): boolean => !lamp.darkens && lamp.priority > source.priority;

function darknessFrom(sources: readonly Lamp[], rivals: readonly Lamp[], floor: Surroundings): Darkness {
  const cellSize = cellSizeOf(floor.scene);
  const darkenedBy = (source: Lamp): CellSet =>
    rivals
      .filter((lamp) => outshines(lamp, source))
      .reduce((rest, lamp) => rest.without(reachOf(lamp, floor)), reachOf(source, floor));
  const cells = CellSet.unionOf(sources.map(darkenedBy));
  const boundary = boundaryOf(cells, floor.occluders, cellSize);
  const covers = ({ x, y }: Point): boolean => cells.has(floorDivide(x, cellSize), floorDivide(y, cellSize));
  return {
    cells,
    hides: (from, to) => covers(from) || !boundary.isClear("sight", from, to),
    cellsUnhidden: (from, among) =>
      covers(from) ? CellSet.EMPTY : cellsInLineOf(boundary, "sight", from, among.without(cells), cellSize),
  };
}

const darknessByScene = new Memo<Darkness>();

/** The same object while nothing that shapes it changes, so that a moving lamp does not relight the scene. */
export function darknessOf(floor: Surroundings, lamps: readonly Lamp[]): Darkness {
  const sources = lamps.filter(({ darkens }) => darkens);
  if (sources.length === 0) return NO_DARKNESS;
  const rivals = lamps.filter((lamp) => sources.some((source) => outshines(lamp, source)));
  const inputs = [floor.occluders, ...sources, ...rivals];
  return darknessByScene.get(floor.scene, inputs, () => darknessFrom(sources, rivals, floor));
}
