// The squares in which a player fetches the map's picture. Their names and versions follow from explored cells alone.
import { cellsMeeting } from "../../../geometry/cells/area.ts";
import type { CellSet } from "../../../geometry/cells/cell-set.ts";
import { floorDivide, toFx } from "../../../geometry/basics/fixed.ts";
import { chunkKey } from "../../../schemas/wire/fog.ts";
import { PIECE_SIDE } from "../../../schemas/wire/pictures.ts";
import type { StageKnowledge } from "./player.ts";
import type { KnownFloor } from "./known-floor.ts";

/** About three seconds of walking. A browser that is further behind fetches the piece whole. */
const CHANGES_KEPT = 64;

const SIDE = toFx(PIECE_SIDE);

/** A piece that is redrawn is fetched whole, or its patch would outline a picture that another covers. */
export function touchPieces(
  { canvas, artworks }: StageKnowledge,
  { level, artPieces, changes: recent }: KnownFloor,
  changed: CellSet,
  extent: "cells" | "whole",
  tick: number,
): void {
  const cellSize = canvas.gridSize;
  const [left, right] = changed.columns;
  for (let row = floorDivide(changed.top * cellSize, SIDE); row * SIDE < changed.bottom * cellSize; row++) {
    for (let column = floorDivide(left * cellSize, SIDE); column * SIDE < right * cellSize; column++) {
      const box = { minX: column * SIDE, minY: row * SIDE, maxX: (column + 1) * SIDE, maxY: (row + 1) * SIDE };
      const cells = cellsMeeting(box, changed, cellSize);
      if (cells.isEmpty) continue;
      const piece = chunkKey(column, row);
      const before = artPieces.get(piece) ?? { name: artworks.push({ level, piece }), version: 0, changes: [] };
      const changes = extent === "whole" ? [] : [...before.changes, cells].slice(-CHANGES_KEPT);
      artPieces.set(piece, { name: before.name, version: before.version + 1, column, row, changes });
      recent.add(tick, { kind: "Piece", piece: artPieces.get(piece)! });
    }
  }
}
