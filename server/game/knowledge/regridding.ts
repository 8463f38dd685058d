// A player's map is kept by the cell, and a cell's size follows the grid. When that changes, the map is carried over.
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { EdgeSet } from "../../../geometry/cells/edges.ts";
import { cellsTouching, type Resizing } from "../../../geometry/cells/resampling.ts";
import { CellBitmap } from "../../../geometry/cells/cell-bitmap.ts";
import { Journal } from "./journal.ts";
import { chartOf, type KnownFloor } from "./known-floor.ts";
import { layoutOf, resizedChart, UNMOVED } from "./resizing.ts";
import type { Canvas, Viewer } from "./state.ts";

/** Another object, so that each feed sends it whole. What is in view comes with the next look. */
function regriddedFloor(floor: KnownFloor, resizing: Resizing): KnownFloor {
  const { explored, wallEdges, doors, pictures } = resizedChart(chartOf(floor), resizing);
  return {
    ...floor,
    fog: { explored: new CellBitmap(explored), lit: CellSet.EMPTY, bright: CellSet.EMPTY },
    wallEdges: new EdgeSet(wallEdges),
    doors: new Map(doors),
    pictures: pictures.map(({ picture, cells }) => ({ picture, territory: new CellBitmap(cells) })),
    changes: new Journal(),
    confided: cellsTouching(floor.confided, resizing),
    pieces: new Map(
      [...floor.pieces].map(([key, piece]) => [key, { ...piece, version: piece.version + 1, changes: [] }]),
    ),
    branches: floor.branches.map((chart) => resizedChart(chart, resizing)),
  };
}

export function regrid(viewer: Viewer, canvas: Canvas): void {
  const resizing = { from: layoutOf(viewer.canvas, UNMOVED), to: layoutOf(canvas, UNMOVED) };
  for (const [level, floor] of viewer.floors) viewer.floors.set(level, regriddedFloor(floor, resizing));
  viewer.canvas = canvas;
  viewer.inView &&= viewer.floors.get(viewer.inView.level)!;
  viewer.sceneryVersion++;
}
