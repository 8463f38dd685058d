// What a player has seen of the floor that they are on.
import { floorDivide } from "../../../geometry/basics/fixed.ts";
import type { Point, Segment } from "../../../geometry/basics/point.ts";
import { eachOf, middleOfPiece, piecesOf } from "../../../geometry/walls/segment-pieces.ts";
import { UNEXPLORED } from "../../../schemas/wire/fog.ts";
import type { Disclosed } from "../../client/view/disclosed.ts";
import { stateOfCell } from "../../client/view/fog.ts";

export function isExplored({ scenery, fog }: Disclosed, { x, y }: Point): boolean {
  if (scenery === null) return false;
  return stateOfCell(fog, floorDivide(x, scenery.gridSize), floorDivide(y, scenery.gridSize)) !== UNEXPLORED;
}

/** In cells. One that a wall runs through is never seen, and a slanted wall runs through the next one too. */
const ASIDE = [-1.5, -1, 1, 1.5];
/** So near to a wall's end, the floor beside it may lie beyond another wall that it meets at a slant. */
const END_PIECES = 2;

/** Whether they have seen the floor in front of some part of a wall. */
export function hasSeenWall(disclosed: Disclosed, wall: Segment): boolean {
  const cellSize = disclosed.scenery?.gridSize;
  if (cellSize === undefined) return false;
  const [first, last] = piecesOf(wall, cellSize);
  const end = Math.min(END_PIECES, floorDivide(Math.max(last - first, 0), 2));
  return eachOf([first + end, last - end]).some((piece) =>
    ASIDE.some((cells) => isExplored(disclosed, middleOfPiece(wall, piece, cellSize, Math.trunc(cells * cellSize)))),
  );
}
