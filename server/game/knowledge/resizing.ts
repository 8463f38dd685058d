// A map on a canvas of another size, padding or grid. It is made from the map alone, so it shows nothing new.
import { boxAround, boxesMeet, canvasOf, samePoint, type Box, type Segment } from "../../../geometry/basics/point.ts";
import { boxOfSpan, cellsMeeting } from "../../../geometry/cells/area.ts";
import { CellBitmap } from "../../../geometry/cells/cell-bitmap.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { EdgeSet } from "../../../geometry/cells/edges.ts";
import {
  cellsBefore,
  cellsInside,
  cellsTouching,
  edgesResampled,
  movedSegment,
  type Layout,
  type Rectangle,
  type Resizing,
} from "../../../geometry/cells/resampling.ts";
import { piecesOf } from "../../../geometry/walls/segment-pieces.ts";
import { same } from "../../basics/same.ts";
import { extentOf, movedThing } from "../scene/things.ts";
import {
  copyOfMap,
  placeKey,
  placeOf,
  type FloorMap,
  type KnownFloor,
  type RememberedDoor,
  type RememberedThing,
} from "./known-floor.ts";
import type { Canvas, StageKnowledge } from "./player.ts";
import { RecentChanges } from "./recent-changes.ts";

/** For a canvas on which nothing has moved, whatever has become of its grid. */
export const UNMOVED: Rectangle = { corner: { x: 0, y: 0 }, width: 1, height: 1 };

export const layoutOf = ({ width, height, gridSize }: Canvas, frame: Rectangle): Layout => ({
  cellSize: gridSize,
  width,
  height,
  frame,
});

/** A new cell may span old ones that were seen under different things. Each thing keeps to its own part of it. */
function resizedThing({ thing, cells }: RememberedThing, explored: CellSet, resizing: Resizing): RememberedThing {
  const side = resizing.from.cellSize;
  const touched = cellsTouching(cells, resizing).intersection(explored);
  const unseen: Box[] = [];
  cellsMeeting(extentOf(thing), cellsBefore(touched, resizing), side)
    .without(cells)
    .forEachSpan((row, first, end) => unseen.push(boxOfSpan(row, first, end, side)));
  const moved = movedThing(thing, resizing, unseen);
  return { thing: moved, cells: cellsMeeting(extentOf(moved), touched, resizing.to.cellSize) };
}

/** Where a door that has moved with the map is taken to be. Only the authority knows this, and no player is sent it. */
type Placing = (moved: Segment) => Segment;

function resizedDoor(door: RememberedDoor, resizing: Resizing, placing: Placing): RememberedDoor[] {
  const [moved, stretch] = [movedSegment(door.place, resizing), movedSegment(door.seen, resizing)];
  if (samePoint(moved.a, moved.b) || !boxesMeet(canvasOf(resizing.to), boxAround([stretch.a, stretch.b]))) return [];
  const place = placeOf(placing(moved));
  const [whole, seen] = [place, stretch].map((part) => piecesOf(place, resizing.to.cellSize, part));
  const pieces = [Math.max(whole![0], seen![0]), Math.min(whole![1], seen![1])] as const;
  return [{ ...door, place, pieces, seen: { ...door.seen, ...stretch } }];
}

export function resizedMap(map: FloorMap, resizing: Resizing, placing: Placing = (moved) => moved): FloorMap {
  if (same(resizing.from, resizing.to)) return map;
  const explored = cellsInside(map.explored, resizing);
  const doors = [...map.doors.values()].flatMap((door) => resizedDoor(door, resizing, placing));
  return {
    explored,
    wallEdges: edgesResampled(map.wallEdges, map.explored, explored, resizing),
    doors: new Map(doors.map((door) => [placeKey(door.place), door])),
    things: map.things.map((each) => resizedThing(each, explored, resizing)),
  };
}

/** It returns a new object, so that each feed sends the floor whole. The next look fills in what is in view. */
function regriddedFloor(floor: KnownFloor, resizing: Resizing): KnownFloor {
  const { explored, wallEdges, doors, things } = resizedMap(copyOfMap(floor), resizing);
  return {
    ...floor,
    fog: { explored: new CellBitmap(explored), lit: CellSet.EMPTY, bright: CellSet.EMPTY },
    wallEdges: new EdgeSet(wallEdges),
    doors: new Map(doors),
    things: things.map(({ thing, cells }) => ({ thing, bitmap: new CellBitmap(cells) })),
    changes: new RecentChanges(),
    privateCells: cellsTouching(floor.privateCells, resizing),
    artPieces: new Map(
      [...floor.artPieces].map(([key, piece]) => [key, { ...piece, version: piece.version + 1, changes: [] }]),
    ),
    branches: floor.branches.map((map) => resizedMap(map, resizing)),
  };
}

export function regrid(known: StageKnowledge, canvas: Canvas): void {
  const resizing = { from: layoutOf(known.canvas, UNMOVED), to: layoutOf(canvas, UNMOVED) };
  for (const [level, floor] of known.floors) known.floors.set(level, regriddedFloor(floor, resizing));
  known.canvas = canvas;
  known.inView &&= known.floors.get(known.inView.level)!;
  known.sceneryVersion++;
}
