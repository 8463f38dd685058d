// Each cell keeps the pictures that lay over it when it was last seen, so a tile that changes out of sight tells nothing.
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { Memo } from "../../basics/memo.ts";
import { cellsUnder } from "../perception/pictures.ts";
import type { FloorScene } from "../scene/model.ts";
import type { Picture } from "../scene/picture.ts";
import type { StageKnowledgeEvent, PictureChange } from "../knowledge/stage-events.ts";
import type { KnownFloor, KnownPicture, RememberedPicture } from "../knowledge/known-floor.ts";

const keys = new Memo<string>();
const keyOf = (picture: Picture): string => keys.get(picture, [], () => JSON.stringify(picture));

const cellsOf = (pictures: readonly KnownPicture[], among: CellSet, scene: FloorScene): CellSet =>
  CellSet.unionOf(pictures.map(({ picture, bitmap }) => bitmap.held(cellsUnder(picture, among, scene))));

/** From now on the cells of `area` show these pictures, each over its own share of them, and no others. */
export function learnPictures(
  scene: FloorScene,
  known: KnownFloor,
  area: CellSet,
  showing: readonly RememberedPicture[],
): StageKnowledgeEvent[] {
  if (area.isEmpty) return [];
  const fresh = new Map<string, RememberedPicture>();
  // A chart has a picture twice if the same file was superseded twice.
  for (const { picture, cells } of showing.filter((each) => !each.cells.isEmpty))
    fresh.set(keyOf(picture), { picture, cells: cells.union(fresh.get(keyOf(picture))?.cells ?? CellSet.EMPTY) });
  const changes: PictureChange[] = [];
  const changed: CellSet[] = [];
  const note = (picture: number | Picture, gained: CellSet, lost: CellSet): void => {
    if (gained.isEmpty && lost.isEmpty) return;
    changes.push({ picture, gained: packCells(gained), lost: packCells(lost) });
    changed.push(gained, lost);
  };
  known.pictures.forEach(({ picture, bitmap }, index) => {
    const now = fresh.get(keyOf(picture))?.cells ?? CellSet.EMPTY;
    fresh.delete(keyOf(picture));
    note(index, bitmap.missing(now), bitmap.held(cellsUnder(picture, area, scene).without(now)));
  });
  for (const { picture, cells } of fresh.values()) note(picture, cells, CellSet.EMPTY);
  if (changes.length === 0) return [];
  const { level } = known;
  const learned: StageKnowledgeEvent = { kind: "PicturesLearned", level, changes };
  const redrawn = showing.length > 0 ? cellsOf(known.pictures, CellSet.unionOf(changed), scene) : CellSet.EMPTY;
  return redrawn.isEmpty ? [learned] : [learned, { kind: "PictureRedrawn", level, cells: packCells(redrawn) }];
}
