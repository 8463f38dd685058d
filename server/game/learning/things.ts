// Each cell keeps the things that lay over it when it was last seen, so a tile that changes out of sight tells nothing.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { PictureFile } from "../../../schemas/wire/pictures.ts";
import { Memo } from "../../basics/memo.ts";
import { thingsOfKind, type KnownFloor, type RememberedThing } from "../knowledge/known-floor.ts";
import type { StageKnowledge } from "../knowledge/player.ts";
import type { StageKnowledgeEvent, ThingChange } from "../knowledge/stage-events.ts";
import { cellsUnder } from "../perception/things.ts";
import type { FloorScene } from "../scene/model.ts";
import { showsCurrentFile } from "../scene/picture.ts";
import type { Thing } from "../scene/things.ts";
import type { Stage } from "../truth/state.ts";

const keys = new Memo<string>();
const keyOf = (thing: Thing): string => keys.get(thing, [], () => JSON.stringify(thing));

const cellsWithPictures = (known: KnownFloor, among: CellSet, scene: FloorScene): CellSet =>
  CellSet.unionOf(
    thingsOfKind(known, "picture").map(({ thing, bitmap }) => bitmap.held(cellsUnder(thing, among, scene))),
  );

/** From now on the cells of `area` show these things, each over its own share of them, and no others. */
export function learnThings(
  scene: FloorScene,
  known: KnownFloor,
  area: CellSet,
  showing: readonly RememberedThing[],
): StageKnowledgeEvent[] {
  if (area.isEmpty) return [];
  const fresh = new Map<string, RememberedThing>();
  // A map has a picture twice if the same file was superseded twice.
  for (const { thing, cells } of showing.filter((each) => !each.cells.isEmpty))
    fresh.set(keyOf(thing), { thing, cells: cells.union(fresh.get(keyOf(thing))?.cells ?? CellSet.EMPTY) });
  const changes: ThingChange[] = [];
  const repainted: CellSet[] = [];
  const note = (thing: Thing, index: number | null, gained: CellSet, lost: CellSet): void => {
    if (gained.isEmpty && lost.isEmpty) return;
    changes.push({ thing: index ?? thing, gained: packCells(gained), lost: packCells(lost) });
    if (thing.kind === "picture") repainted.push(gained, lost);
  };
  known.things.forEach(({ thing, bitmap }, index) => {
    const now = fresh.get(keyOf(thing))?.cells ?? CellSet.EMPTY;
    fresh.delete(keyOf(thing));
    note(thing, index, bitmap.missing(now), bitmap.held(cellsUnder(thing, area, scene).without(now)));
  });
  for (const { thing, cells } of fresh.values()) note(thing, null, cells, CellSet.EMPTY);
  if (changes.length === 0) return [];
  const { level } = known;
  const learned: StageKnowledgeEvent = { kind: "ThingsLearned", level, changes };
  const redrawn = showing.length > 0 ? cellsWithPictures(known, CellSet.unionOf(repainted), scene) : CellSet.EMPTY;
  return redrawn.isEmpty ? [learned] : [learned, { kind: "PictureRedrawn", level, cells: packCells(redrawn) }];
}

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

/** Only what is in view shows the new file. */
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
