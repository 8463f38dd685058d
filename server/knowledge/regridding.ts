// A player's map is kept by the cell, and a cell's size follows the grid. When that changes, the map is carried over.
import { CellSet } from "../../geometry/cell-set.ts";
import { EdgeSet } from "../../geometry/edges.ts";
import { cellsInside, cellsTouching, edgesResampled, rangeMeeting, type Resizing } from "../../geometry/resampling.ts";
import { Territory } from "../../geometry/territory.ts";
import { Journal } from "./journal.ts";
import { chartOf, type Chart, type KnownFloor, type RememberedDoor } from "./known-floor.ts";
import type { Canvas, Viewer } from "./state.ts";

function regriddedDoor(door: RememberedDoor, sizes: Resizing): RememberedDoor {
  const [first, end] = rangeMeeting(door.pieces[0], door.pieces[1] + 1, sizes);
  return { ...door, pieces: [first, end - 1] };
}

function regriddedChart(chart: Chart, sizes: Resizing): Chart {
  const explored = cellsInside(chart.explored, sizes);
  return {
    explored,
    wallEdges: edgesResampled(chart.wallEdges, chart.explored, explored, sizes),
    doors: new Map([...chart.doors].map(([key, door]) => [key, regriddedDoor(door, sizes)])),
    // A picture may not shrink, or it would uncover what lies under its rim.
    pictures: chart.pictures.map(({ picture, cells }) => ({
      picture,
      cells: cellsTouching(cells, sizes).intersection(explored),
    })),
  };
}

/** Another object, so that each feed sends it whole. What is in view comes with the next look. */
function regriddedFloor(floor: KnownFloor, sizes: Resizing): KnownFloor {
  const { explored, wallEdges, doors, pictures } = regriddedChart(chartOf(floor), sizes);
  return {
    ...floor,
    fog: { explored: new Territory(explored), lit: CellSet.EMPTY, bright: CellSet.EMPTY },
    wallEdges: new EdgeSet(wallEdges),
    doors: new Map(doors),
    pictures: pictures.map(({ picture, cells }) => ({ picture, territory: new Territory(cells) })),
    changes: new Journal(),
    confided: cellsTouching(floor.confided, sizes).intersection(explored),
    pieces: new Map(
      [...floor.pieces].map(([key, piece]) => [key, { ...piece, version: piece.version + 1, changes: [] }]),
    ),
    branches: floor.branches.map((chart) => regriddedChart(chart, sizes)),
  };
}

export function regrid(viewer: Viewer, canvas: Canvas): void {
  const sizes = { from: viewer.canvas.gridSize, to: canvas.gridSize };
  for (const [level, floor] of viewer.floors) viewer.floors.set(level, regriddedFloor(floor, sizes));
  viewer.canvas = canvas;
  viewer.inView &&= viewer.floors.get(viewer.inView.level)!;
  viewer.sceneryVersion++;
}
