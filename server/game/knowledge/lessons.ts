// What a player learns of one stage. Lessons are stored, so a change to one needs a migration.
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { Pieces } from "../../../geometry/walls/segment-pieces.ts";
import type { Fx } from "../../../geometry/basics/fixed.ts";
import { unpackCells } from "../../../geometry/cells/cell-bytes.ts";
import { EdgeSet, type Edge } from "../../../geometry/cells/edges.ts";
import { CellBitmap } from "../../../geometry/cells/cell-bitmap.ts";
import type { Segment } from "../../../geometry/basics/point.ts";
import type { EntityAttributes } from "../../../schemas/wire/attributes.ts";
import type { DoorState, Entity, Lamps, Light, Sound, Video, Way } from "../../../schemas/wire/messages.ts";
import type { PictureFile } from "../../../schemas/wire/pictures.ts";
import type { Picture } from "../scene/model.ts";
import { keepOldFile } from "../learning/files.ts";
import { Journal } from "./journal.ts";
import { touchPieces } from "./pieces.ts";
import { regrid } from "./regridding.ts";
import type { Canvas, Caught, Clip, PortraitOrder, Viewer } from "./state.ts";
import { cellsAround, chartOf, placeKey, type KnownFloor, type RememberedDoor } from "./known-floor.ts";
import { newlyLit } from "../learning/newly-lit.ts";

export type Sighting = { readonly token: string; readonly takesNewAlias?: true } & Omit<Entity, "id">;

/** Cells. */
type Packed = Uint8Array;

export interface PictureChange {
  /** Its place among those that are remembered, or the picture itself if it is new. */
  readonly picture: number | Picture;
  readonly gained: Packed;
  readonly lost: Packed;
}

type FloorLesson = { level: string } &
  /** Everything that is in view now. */
  (
    | { kind: "FogAdvanced"; lit: Packed; bright: Packed }
    | { kind: "FogCharted"; gained: Packed; lost: Packed }
    | { kind: "WallsLearned"; found: readonly Edge[]; gone: readonly Edge[] }
    /** Null where there is a door no longer. */
    | {
        kind: "DoorLearned";
        place: Segment;
        pieces: Pieces;
        stretch: Segment;
        state: DoorState | null;
        secret: string | null;
      }
    | { kind: "PicturesLearned"; changes: readonly PictureChange[] }
    /** What these cells show, or the file behind it, has changed. */
    | { kind: "PictureRedrawn"; cells: Packed }
    /** All that are confided now. */
    | { kind: "CellsConfided"; cells: Packed }
    | { kind: "ChartForked" }
    /** One that was left behind on the scene's last stage. */
    | {
        kind: "BranchKept";
        explored: Packed;
        wallEdges: readonly Edge[];
        doors: readonly RememberedDoor[];
        pictures: readonly { readonly picture: Picture; readonly cells: Packed }[];
      }
    | { kind: "BranchRejoined" }
    /** An undo has taken these cells back, so no branch may bring them again. */
    | { kind: "BranchesPruned"; cells: Packed }
  );

export type Lesson =
  | FloorLesson
  | { kind: "FloorDescribed"; level: string; name: string; elevation: Fx; video: Video | null }
  | { kind: "CanvasChanged"; canvas: Canvas }
  /** All that they remember under this address is of this file, which it stands for no longer. */
  | { kind: "FileSuperseded"; src: string; file: PictureFile }
  | { kind: "FloorForgotten"; level: string }
  | { kind: "FloorLookedAt"; level: string; ownLevels: Viewer["ownLevels"] }
  /** Everything that is in sight now. */
  | { kind: "TokensSighted"; sightings: readonly Sighting[] }
  | { kind: "PortraitNamed"; portrait: PortraitOrder }
  | { kind: "TokenDescribed"; token: string; attributes: EntityAttributes }
  /** Its alias stays, since a browser may hold it. */
  | { kind: "TokenForgotten"; token: string }
  | { kind: "LampsSighted"; lamps: Lamps }
  | { kind: "WaysFound"; ways: readonly Way[] }
  | { kind: "SoundCaught"; sound: Caught }
  | { kind: "ClipNamed"; clip: Clip }
  /** All that go on now. */
  | { kind: "SteadySoundsHeard"; sounds: readonly Sound[] }
  | { kind: "GlowsSeen"; lights: readonly Light[] }
  | { kind: "SoundsHeard"; sounds: readonly Sound[] };

const newFloor = (alias: number, level: string): KnownFloor => ({
  alias,
  level,
  name: "",
  elevation: 0,
  video: null,
  isForgotten: false,
  fog: { explored: new CellBitmap(), lit: CellSet.EMPTY, bright: CellSet.EMPTY },
  changes: new Journal(),
  wallEdges: new EdgeSet(),
  doors: new Map(),
  doorsChanged: 0,
  pictures: [],
  confided: CellSet.EMPTY,
  pieces: new Map(),
  branches: [],
});

function applyPictureChanges(viewer: Viewer, floor: KnownFloor, changes: readonly PictureChange[], tick: number): void {
  const changed: CellSet[] = [];
  for (const { picture, ...packed } of changes) {
    const index =
      typeof picture === "number" ? picture : floor.pictures.push({ picture, territory: new CellBitmap() }) - 1;
    const [gained, lost] = [unpackCells(packed.gained), unpackCells(packed.lost)];
    floor.pictures[index]!.territory.add(gained);
    floor.pictures[index]!.territory.remove(lost);
    changed.push(gained, lost);
  }
  touchPieces(viewer, floor, CellSet.unionOf(changed), "cells", tick);
}

function applyFloorLesson(viewer: Viewer, floor: KnownFloor, lesson: FloorLesson, tick: number): void {
  const { fog, wallEdges, doors, changes, branches } = floor;
  switch (lesson.kind) {
    case "FogAdvanced": {
      const lit = unpackCells(lesson.lit);
      fog.explored.add(newlyLit(fog.lit, lit));
      fog.lit = lit;
      fog.bright = unpackCells(lesson.bright);
      return changes.note(tick, { kind: "FogView", lit: lesson.lit, bright: lesson.bright });
    }
    case "FogCharted":
      fog.explored.add(unpackCells(lesson.gained));
      fog.explored.remove(unpackCells(lesson.lost));
      return changes.note(tick, { kind: "FogCharted", gained: lesson.gained, lost: lesson.lost });
    case "WallsLearned":
      for (const edge of lesson.found) wallEdges.set(edge, true);
      for (const edge of lesson.gone) wallEdges.set(edge, false);
      return changes.note(tick, { kind: "Walls", found: lesson.found, gone: lesson.gone });
    case "DoorLearned": {
      const { place, pieces, stretch, state, secret } = lesson;
      const key = placeKey(place);
      if (state === null && !doors.has(key)) return;
      const id = doors.get(key)?.seen.id ?? ++viewer.doorsLearned;
      const seen = state === null ? null : { id, a: stretch.a, b: stretch.b, state };
      floor.doorsChanged++;
      if (seen === null) doors.delete(key);
      else doors.set(key, { place, pieces, secret, seen });
      return changes.note(tick, { kind: "Door", id, seen });
    }
    case "PicturesLearned":
      return applyPictureChanges(viewer, floor, lesson.changes, tick);
    case "PictureRedrawn":
      return touchPieces(viewer, floor, unpackCells(lesson.cells), "whole", tick);
    case "CellsConfided":
      floor.confided = unpackCells(lesson.cells);
      return;
    case "ChartForked":
      branches.push(chartOf(floor));
      return;
    case "BranchKept":
      branches.push({
        explored: unpackCells(lesson.explored),
        wallEdges: lesson.wallEdges,
        doors: new Map(lesson.doors.map((door) => [placeKey(door.place), door])),
        pictures: lesson.pictures.map(({ picture, cells }) => ({ picture, cells: unpackCells(cells) })),
      });
      return;
    case "BranchRejoined":
      branches.pop();
      return;
    case "BranchesPruned":
      for (const [index, chart] of branches.entries()) {
        const explored = chart.explored.without(unpackCells(lesson.cells));
        const kept = [...chart.doors].filter(
          ([, door]) => !explored.intersection(cellsAround(door, viewer.canvas.gridSize)).isEmpty,
        );
        branches[index] = { ...chart, explored, doors: new Map(kept) };
      }
      return;
  }
}

function aliasInSight(viewer: Viewer, token: string, takesNewAlias = false): number {
  const { tokenAliases, attributes } = viewer;
  const last = tokenAliases.get(token);
  if (last !== undefined && !takesNewAlias) return last;
  if (last !== undefined) attributes.delete(last);
  tokenAliases.set(token, ++viewer.tokenAliasesGiven);
  return viewer.tokenAliasesGiven;
}

function forgetToken({ attributes, artworks }: Viewer, alias: number): void {
  const { version, value } = attributes.get(alias)!;
  attributes.set(alias, { version, value: { ...value, name: null, portrait: null }, isForgotten: true });
  const art = value.portrait?.name;
  if (art && ![...attributes.values()].some((other) => other.value.portrait?.name === art)) artworks[art - 1] = null;
}

export function applyLesson(viewer: Viewer, lesson: Lesson, tick: number): void {
  const { floors } = viewer;
  switch (lesson.kind) {
    case "FloorDescribed": {
      const { level, name, elevation, video } = lesson;
      floors.set(
        level,
        Object.assign(floors.get(level) ?? newFloor(floors.size + 1, level), {
          name,
          elevation,
          video,
          isForgotten: false,
        }),
      );
      viewer.sceneryVersion++;
      return;
    }
    case "CanvasChanged":
      return regrid(viewer, lesson.canvas);
    case "FileSuperseded":
      return keepOldFile(viewer, lesson.src, lesson.file);
    case "FloorForgotten":
      Object.assign(floors.get(lesson.level)!, { name: "", video: null, isForgotten: true });
      viewer.sceneryVersion++;
      return;
    case "FloorLookedAt":
      viewer.ownLevels = lesson.ownLevels;
      if (viewer.inView?.level === lesson.level) return;
      viewer.inView = floors.get(lesson.level)!;
      [viewer.caught, viewer.steadySounds, viewer.glows] = [[], [], []];
      viewer.sceneryVersion++;
      return;
    case "TokensSighted":
      viewer.inSight = lesson.sightings
        .map(({ token, takesNewAlias, ...transform }) => ({
          id: aliasInSight(viewer, token, takesNewAlias),
          ...transform,
        }))
        .sort((one, other) => one.id - other.id);
      return;
    case "PortraitNamed":
      viewer.artworks.push(lesson.portrait);
      return;
    case "TokenDescribed": {
      const alias = viewer.tokenAliases.get(lesson.token) ?? -viewer.tokenAliases.size - 1;
      viewer.tokenAliases.set(lesson.token, alias);
      viewer.attributes.set(alias, {
        version: (viewer.attributes.get(alias)?.version ?? 0) + 1,
        value: lesson.attributes,
      });
      return;
    }
    case "TokenForgotten":
      return forgetToken(viewer, viewer.tokenAliases.get(lesson.token)!);
    case "LampsSighted":
      viewer.lamps = lesson.lamps;
      return;
    case "WaysFound":
      viewer.ways = lesson.ways;
      return;
    case "SoundCaught":
      viewer.caught = [...viewer.caught, lesson.sound];
      return;
    case "ClipNamed":
      viewer.clips.push(lesson.clip);
      return;
    case "SteadySoundsHeard":
      viewer.steadySounds = lesson.sounds;
      return;
    case "GlowsSeen":
      viewer.glows = lesson.lights;
      return;
    case "SoundsHeard":
      viewer.caught = [];
      viewer.heard = { tick, sounds: lesson.sounds };
      return;
    default:
      applyFloorLesson(viewer, floors.get(lesson.level)!, lesson, tick);
  }
}
