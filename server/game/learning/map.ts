// What a player's map of a floor gains and loses. Each lesson must be applied before the next is asked for.
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { NO_CELL_BYTES, packCells } from "../../../geometry/cells/cell-bytes.ts";
import { borders, type Edge } from "../../../geometry/cells/edges.ts";
import { isSeenOpen, wallEdgesSeen, type Viewpoint } from "../../../geometry/sight/outline.ts";
import type { LitCells } from "../perception/lit-cells.ts";
import { areIdentical } from "../perception/memo.ts";
import { cellsUnder, extentOf, picturesOver } from "../perception/pictures.ts";
import type { View } from "../perception/sight.ts";
import type { Floor } from "../truth/state.ts";
import { same } from "../../basics/same.ts";
import { cellSizeOf, type Picture, type Setting } from "../scene/model.ts";
import { doorLesson } from "./doors.ts";
import type { Lesson } from "../knowledge/lessons.ts";
import { newlyLit } from "./newly-lit.ts";
import { learnPictures } from "./pictures.ts";
import type { Viewer } from "../knowledge/state.ts";
import { cellsAround, type Chart, type KnownFloor } from "../knowledge/known-floor.ts";

export function describeFloor(
  { floors }: Viewer,
  { level, levelName: name, elevation, video: picture }: Setting,
): Lesson[] {
  const box = picture && extentOf(picture);
  const video = box && {
    src: picture.src!,
    corner: { x: box.minX, y: box.minY },
    width: box.maxX - box.minX,
    height: box.maxY - box.minY,
  };
  const known = floors.get(level);
  const isKnown =
    known?.isForgotten === false && known.name === name && known.elevation === elevation && same(known.video, video);
  return isKnown ? [] : [{ kind: "FloorDescribed", level, name, elevation, video }];
}

export function learnFog({ level, fog }: KnownFloor, { lit, bright }: LitCells): Lesson[] {
  if (lit.equals(fog.lit) && bright.equals(fog.bright)) return [];
  return [{ kind: "FogAdvanced", level, lit: packCells(lit), bright: packCells(bright) }];
}

export function learnWalls(
  { scene, occluders }: Floor,
  { level, wallEdges }: KnownFloor,
  views: readonly View[],
): Lesson[] {
  if (views.length === 0) return [];
  const viewpoints = views.map((view) => ({
    occluders,
    eye: view.eye,
    seen: view.cells().lit,
    cellSize: cellSizeOf(scene),
  }));
  const isOpen = (edge: Edge): boolean => viewpoints.some((viewpoint) => isSeenOpen(viewpoint, edge));
  const fromAll = (edgesFrom: (viewpoint: Viewpoint) => Edge[]): Edge[] =>
    viewpoints.length === 1 ? edgesFrom(viewpoints[0]!) : [...new Set(viewpoints.flatMap(edgesFrom))];
  const found = fromAll((viewpoint) => wallEdgesSeen(viewpoint, wallEdges)).filter((edge) => !isOpen(edge));
  const gone = fromAll(({ seen }) => wallEdges.within(seen)).filter(isOpen);
  return found.length + gone.length === 0 ? [] : [{ kind: "WallsLearned", level, found, gone }];
}

function chartCells({ level, fog }: KnownFloor, cells: CellSet): Lesson[] {
  const gained = fog.explored.missing(cells);
  return gained.isEmpty ? [] : [{ kind: "FogCharted", level, gained: packCells(gained), lost: NO_CELL_BYTES }];
}

export const confide = ({ level, confided }: KnownFloor, cells: CellSet): Lesson[] =>
  cells.equals(confided) ? [] : [{ kind: "CellsConfided", level, cells: packCells(cells) }];

function* exploreUnder(
  scene: Setting,
  known: KnownFloor,
  cells: CellSet,
  pictures: readonly Picture[],
): Generator<Lesson> {
  if (cells.isEmpty) return;
  yield* chartCells(known, cells);
  yield* learnPictures(
    scene,
    known,
    cells,
    pictures.map((picture) => ({ picture, cells: cellsUnder(picture, cells, scene) })),
  );
}

/** Explores cells as they are now, with every roof lifted. */
export const explore = (scene: Setting, known: KnownFloor, cells: CellSet): Generator<Lesson> =>
  exploreUnder(scene, known, cells, picturesOver(scene));

/** What each floor's last look took in. Nothing else changes the map of cells while they are in view. */
const lastLooks = new WeakMap<KnownFloor, { cells: CellSet; pictures: readonly Picture[] }>();

/** Explores what is seen, under the pictures that lie before those who see it. */
export function* exploreSeen(
  scene: Setting,
  known: KnownFloor,
  cells: CellSet,
  pictures: readonly Picture[],
): Generator<Lesson> {
  const last = lastLooks.get(known);
  const isAsLast = last !== undefined && areIdentical(last.pictures, pictures);
  lastLooks.set(known, { cells: cells === known.fog.lit ? cells : CellSet.EMPTY, pictures });
  yield* exploreUnder(scene, known, isAsLast ? newlyLit(last.cells, cells) : cells, pictures);
}

/** Adds another chart of the floor. Where the two overlap, the player's own stands. */
export function* takeIn(scene: Setting, known: KnownFloor, other: Chart): Generator<Lesson> {
  const { level } = known;
  const gained = known.fog.explored.missing(other.explored);
  yield* chartCells(known, gained);
  yield* learnPictures(
    scene,
    known,
    gained,
    other.pictures.map(({ picture, cells }) => ({ picture, cells: cells.intersection(gained) })),
  );
  const found = other.wallEdges.filter((edge) => !known.wallEdges.has(edge) && borders(gained, edge));
  if (found.length > 0) yield { kind: "WallsLearned", level, found, gone: [] };
  for (const [key, door] of other.doors) if (!known.doors.has(key)) yield doorLesson(level, door, door.seen.state);
}

/** What is in view stays, since it would only be seen again. */
export function* forget(scene: Setting, known: KnownFloor, cells: CellSet): Generator<Lesson> {
  const { level, fog } = known;
  const lost = fog.explored.held(cells).without(fog.lit);
  if (lost.isEmpty) return;
  yield { kind: "FogCharted", level, gained: NO_CELL_BYTES, lost: packCells(lost) };
  yield* learnPictures(scene, known, lost, []);
  const gone = [...known.wallEdges].filter((edge) => !borders(fog.explored.cells, edge));
  if (gone.length > 0) yield { kind: "WallsLearned", level, found: [], gone };
  for (const door of Array.from(known.doors.values()))
    if (fog.explored.held(cellsAround(door, cellSizeOf(scene))).isEmpty) yield doorLesson(level, door, null);
}
