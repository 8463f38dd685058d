// Which of a floor's pictures lie before a party's eyes, and over which cells.
import { cellsMeeting } from "../../../geometry/cells/area.ts";
import type { CellSet } from "../../../geometry/cells/cell-set.ts";
import { coverOf, isUnder, type Opacities } from "../scene/covers.ts";
import { cellSizeOf, type Cover, type FloorScene, type Token } from "../scene/model.ts";
import { extentOf, type Picture } from "../scene/picture.ts";
import { Memo } from "../../basics/memo.ts";

export const cellsUnder = (picture: Picture, among: CellSet, scene: FloorScene): CellSet =>
  cellsMeeting(extentOf(picture), among, cellSizeOf(scene));

const [liftedRoofs, frames] = [new Memo<Picture>(), new Memo<Cover>()];

/** A roof is lifted while one of a party's tokens is beneath it. With no party given, every roof is. */
export function picturesOver(
  { pictures, pixelsPerUnit }: FloorScene,
  party?: { tokens: readonly Token[]; files: Opacities },
): readonly Picture[] {
  if (pictures.every(({ lifts }) => lifts === null)) return pictures;
  return pictures.flatMap((picture) => {
    const { lifts } = picture;
    const isBeneath = ({ at, elevation }: Token): boolean =>
      isUnder(
        frames.get(picture, [], () => coverOf(picture, pixelsPerUnit)),
        at,
        elevation,
        party!.files,
      );
    if (lifts === null || (lifts.when === "beneath" && party?.tokens.some(isBeneath) === false)) return picture;
    return lifts.alpha === 0
      ? []
      : liftedRoofs.get(picture, [], () => ({ ...picture, alpha: picture.alpha * lifts.alpha }));
  });
}
