import { expect, test } from "vitest";
import { FADE_MS, FadingCells } from "../../../../module/client/rendering/fade.ts";
import { painterOf } from "../../../../module/client/view/fog.ts";
import { BRIGHT, CHUNK_BYTES, EXPLORED } from "../../../../schemas/wire/fog.ts";

const COLOURS = [0xff000000, 0xff504238, 0xff808080, 0x00ffffff];

function cellsOf(...runs) {
  const chunks = new Map([["0,0", { column: 0, row: 0, cells: new Uint8Array(CHUNK_BYTES) }]]);
  const paint = painterOf(chunks);
  for (const [first, last, state] of runs)
    for (let cell = first; cell <= last; cell++) paint(cell >> 8, cell & 255, (cell & 255) + 1, state);
  return chunks.get("0,0").cells;
}

function painted(cells) {
  const picture = new FadingCells();
  picture.paint(cells, COLOURS);
  return picture;
}

test("changed cells ease to their colours, and then there is nothing to do", () => {
  const [picture, after] = [painted(cellsOf([0, 4, BRIGHT])), cellsOf([0, 9, BRIGHT])];
  picture.fadeTo(after, 1000);
  picture.advanceTo(1000 + FADE_MS / 2);
  expect([4, 5, 9, 10].map((index) => picture.pixels[index])).toEqual([COLOURS[3], 0x3fbfbfbf, 0x3fbfbfbf, COLOURS[0]]);
  expect([picture.advanceTo(1000 + FADE_MS), picture.advanceTo(1001 + FADE_MS)]).toEqual([true, false]);
  expect(picture.pixels).toEqual(painted(after).pixels);
});

test("a cell that changes again goes on from the colour that it has reached, and holds up no other", () => {
  const [picture, last] = [painted(cellsOf()), cellsOf([0, 0, EXPLORED], [1, 1, BRIGHT])];
  picture.fadeTo(cellsOf([0, 1, BRIGHT]), 0);
  picture.advanceTo(50);
  const [reached] = picture.pixels;
  picture.fadeTo(last, 50);
  picture.advanceTo(50);
  expect(picture.pixels[0]).toBe(reached);
  picture.advanceTo(FADE_MS);
  expect([picture.pixels[1], picture.isFading]).toEqual([COLOURS[3], true]);
  picture.advanceTo(50 + FADE_MS);
  expect(picture.pixels).toEqual(painted(last).pixels);
});

test("a chunk that is sent again unchanged does not fade", () => {
  const picture = painted(cellsOf([0, 9, BRIGHT]));
  picture.fadeTo(cellsOf([0, 9, BRIGHT]), 0);
  expect(picture.isFading).toBe(false);
});
