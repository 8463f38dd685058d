// What a player remembers of a picture or a sound stays with the file that they perceived, when another takes its name.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { PictureFile } from "../../../schemas/wire/pictures.ts";
import type { Stage } from "../truth/state.ts";
import { showsCurrentFile } from "../scene/picture.ts";
import type { StageKnowledgeEvent } from "../knowledge/stage-events.ts";
import { learnThings } from "./things.ts";
import type { StageKnowledge } from "../knowledge/player.ts";
import { thingsOfKind } from "../knowledge/known-floor.ts";

/** The file that was missing, or the same one again, fills in all that has been explored of it. */
export function* learnOfUpload({ floors }: StageKnowledge, src: string): Generator<StageKnowledgeEvent> {
  for (const floor of floors.values()) {
    const cells = CellSet.unionOf(
      thingsOfKind(floor, "picture")
        .filter(({ thing }) => showsCurrentFile(thing, src))
        .map(({ bitmap }) => bitmap.cells),
    );
    if (!cells.isEmpty) yield { kind: "PictureRedrawn", level: floor.level, cells: packCells(cells) };
  }
}

/** Only what is in view shows the new file. Each event must be applied before the next is asked for. */
export function* learnOfReplacement(
  stage: Stage,
  known: StageKnowledge,
  src: string,
  file: PictureFile,
): Generator<StageKnowledgeEvent> {
  const views = [...known.floors.values()].map((floor) => ({
    floor,
    showing: floor.things.map(({ thing, bitmap }) => ({ thing, cells: bitmap.held(floor.fog.lit) })),
  }));
  yield { kind: "FileSuperseded", src, file };
  for (const { floor, showing } of views) {
    const scene = stage.floors.get(floor.level)?.scene;
    if (scene) yield* learnThings(scene, floor, floor.fog.lit, showing);
  }
}
