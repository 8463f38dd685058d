// What a player remembers of a picture or a sound stays with the file that they perceived, when another takes its name.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { PictureFile } from "../../../schemas/wire/pictures.ts";
import type { Stage } from "../truth/state.ts";
import type { Picture } from "../scene/model.ts";
import type { Lesson } from "../knowledge/lessons.ts";
import { learnPictures } from "./pictures.ts";
import type { Clip, Viewer } from "../knowledge/state.ts";

const follows = (picture: Picture, src: string): boolean => picture.src === src && picture.file === undefined;
const clipFollows = ({ recording, digest }: Clip, src: string): boolean =>
  "src" in recording && recording.src === src && digest === undefined;

/** It changes no pixel, name or version, so nothing is sent. */
export function keepOldFile({ floors, clips }: Viewer, src: string, file: PictureFile): void {
  const kept = <Held extends { picture: Picture }>(held: Held): Held =>
    follows(held.picture, src) ? { ...held, picture: { ...held.picture, file } } : held;
  for (const { pictures, branches } of floors.values()) {
    pictures.forEach((held, index) => (pictures[index] = kept(held)));
    branches.forEach((chart, index) => (branches[index] = { ...chart, pictures: chart.pictures.map(kept) }));
  }
  clips.forEach((clip, index) => (clips[index] = clipFollows(clip, src) ? { ...clip, digest: file.digest } : clip));
}

/** The file that was missing, or the same one again, fills in all that has been explored of it. */
export function* learnOfUpload({ floors }: Viewer, src: string): Generator<Lesson> {
  for (const { level, pictures } of floors.values()) {
    const cells = CellSet.unionOf(
      pictures.filter(({ picture }) => follows(picture, src)).map(({ territory }) => territory.cells),
    );
    if (!cells.isEmpty) yield { kind: "PictureRedrawn", level, cells: packCells(cells) };
  }
}

/** Only what is in view shows the new file. Each lesson must be applied before the next is asked for. */
export function* learnOfReplacement(stage: Stage, known: Viewer, src: string, file: PictureFile): Generator<Lesson> {
  const views = [...known.floors.values()].map((floor) => ({
    floor,
    showing: floor.pictures.map(({ picture, territory }) => ({ picture, cells: territory.held(floor.fog.lit) })),
  }));
  yield { kind: "FileSuperseded", src, file };
  for (const { floor, showing } of views) {
    const scene = stage.floors.get(floor.level)?.scene;
    if (scene) yield* learnPictures(scene, floor, floor.fog.lit, showing);
  }
}
