import { createHash } from "node:crypto";
import { expect } from "vitest";
import { cellsOfBox } from "../../../geometry/cells/area.ts";
import { stateOfCell } from "../../../module/client/view/fog.ts";
import { UNEXPLORED } from "../../../schemas/wire/fog.ts";
import { PIECE_SIDE } from "../../../schemas/wire/pictures.ts";

export const offered = (table) => table.latest("Undoable").acts;

/** Takes one tick, and returns what the keeper is told. */
export function undo(table, act = offered(table)[0]) {
  expect(table.command({ kind: "UndoReveal", act: act.id })).toBeUndefined();
  return table.latest("KeeperReply").undone;
}

const sorted = (items) => items.toSorted((one, other) => JSON.stringify(one).localeCompare(JSON.stringify(other)));

/** What a client holds of the floor in view, whatever order it came in. */
export const mapOf = ({ fog, scenery, entities, attributes }) => ({
  fog: sorted(
    [...fog].flatMap(([key, { cells }]) =>
      cells.some(Boolean) ? `${key} ${createHash("md5").update(cells).digest("hex")}` : [],
    ),
  ),
  walls: sorted(scenery.walls),
  doors: sorted(scenery.doors),
  tokens: entities.map((entity) => ({ ...entity, ...attributes.get(entity.id) })),
});

/** Without the pieces that have been emptied, of which a new connection is not told. */
export const piecesOf = ({ art, fog, scenery }) =>
  [...art.values()].filter((piece) => {
    const side = 16 * PIECE_SIDE;
    const [minX, minY] = [piece.column * side, piece.row * side];
    let isExplored = false;
    cellsOfBox({ minX, minY, maxX: minX + side, maxY: minY + side }, scenery.gridSize).forEachSpan((row, from, to) => {
      for (let column = from; column < to; column++) isExplored ||= stateOfCell(fog, column, row) !== UNEXPLORED;
    });
    return isExplored;
  });

/** The answer to a question about the past, which comes between ticks. */
export async function ask(table, command) {
  table.send({ stage: undefined, ...command });
  const id = table.lastId;
  const answer = () => table.keeperHeard.findLast((message) => message.kind === "KeeperReply" && message.id === id);
  while (!answer()) await new Promise(setImmediate);
  return answer();
}

/** Of the timeline's map, at a point of the scene in pixels. */
export const colourInTimeline = (page, x, y) =>
  page.locator(".keyhole-recalled canvas").evaluate(
    (canvas, point) => {
      const [scale, left, top] = (canvas.dataset.transform ?? "0 0 0").split(" ").map(Number);
      return [
        ...canvas.getContext("2d").getImageData(left + 16 * point.x * scale, top + 16 * point.y * scale, 1, 1).data,
      ];
    },
    { x, y },
  );
