// Scenes at their limits. Work is counted, and never timed.
import { expect, onTestFinished, test, vi } from "vitest";
import { Acoustics } from "../../../geometry/sound/propagation.ts";
import { most } from "../../support/play/limits.ts";
import { hero } from "../../support/play/protected.ts";
import { DARK, sceneOf, twoRooms } from "../../support/play/scenes.ts";
import { ADA, GHOUL, protectedTable, tableOf } from "../../support/play/table.ts";

const canvas = (squares, size = 100) => ({
  width: squares * size,
  height: squares * size,
  grid: { type: 1, size, distance: 5 },
});

const filling = (count, fields = {}) =>
  Array.from({ length: count }, (_, at) => ({
    x: 1500 + 300 * (at % 20),
    y: 2000 + 300 * Math.floor(at / 20),
    radius: 2500,
    path: "a.ogg",
    ...fields,
  }));

function searches() {
  const spy = vi.spyOn(Acoustics.prototype, "fieldOf");
  onTestFinished(() => spy.mockRestore());
  return spy.mock;
}

test.each([
  [40, 96],
  [16, 256],
])("%i sounds that each fill %i squares a side are followed once, in 16 bytes a square", (count, side) => {
  const { calls, results } = searches();
  const table = tableOf(sceneOf(twoRooms(), { ...canvas(side), sounds: filling(count) }), [ADA]);
  table.place("ada", 150, 150);
  table.run(40);
  expect(table.p1.on("sound")).not.toEqual([]);
  expect(calls).toHaveLength(count);
  const bytes = results.reduce((sum, { value }) => sum + value.reached.byteLength, 0);
  expect(bytes / (count * side ** 2)).toBeCloseTo(16, 1);
});

test("passing sounds, however far they carry, do not make ambient ones be followed again", () => {
  const { calls } = searches();
  const table = tableOf(sceneOf(twoRooms(), { ...canvas(256), sounds: filling(1) }), [ADA, GHOUL]);
  for (let shot = 0; shot < 5; shot++) table.sound("ghoul", 50_000 + shot);
  table.run(20);
  expect(calls).toHaveLength(1 + 5);
});

test("a sound counts toward the limit on every level, since it passes through floors", () => {
  const levels = ["ground", "attic"].map((_id, at) => ({
    _id,
    name: _id,
    elevation: { bottom: 10 * at, top: 10 * at + 10 },
  }));
  const withSounds = (count) => () =>
    protectedTable(sceneOf([], { ...canvas(256), levels, sounds: filling(count, { levels: ["ground"] }) }));
  expect(withSounds(8)).not.toThrow();
  expect(withSounds(9)).toThrow(`the limit is ${most.soundReachMax}`);
});

test("the canvas with the most pieces of art is played, and all of it is explored at a glance", () => {
  const fields = { background: { src: "map.png" }, tokens: [hero("p1", 500, 500)] };
  const { p1 } = protectedTable(sceneOf([], { ...canvas(256, 256), ...fields }));
  expect(p1.disclosed.art.size).toBe(most.artPiecesMax);
});

test.each([257, 2000])("one of 256 squares of %i px is refused", (size) => {
  const refusal = `pieces of 512 px a side, and the limit is ${most.artPiecesMax}`;
  expect(() => protectedTable(sceneOf([], canvas(256, size)))).toThrow(refusal);
});

const lamps = (length) => Array.from({ length }, (_, at) => ({ x: 1500 + 100 * at, y: 1500, config: { dim: 2500 } }));
const tiles = (length, fields = { width: 25_600, height: 25_600 }) =>
  Array.from({ length }, (_, at) => ({ x: 0, y: 0, texture: { src: `${at}.png` }, ...fields }));

test.each([
  ["lights", "lightReachMax", lamps, 128],
  // The background is a picture too.
  ["tiles", "pictureCoverMax", tiles, 31],
])("%s that fill the canvas are played up to %s, and one more is refused", (collection, limit, make, count) => {
  const fields = { ...canvas(256), ...DARK, tokens: [hero("p1", 2000, 2000, { light: { dim: 5 } })] };
  const table = protectedTable(sceneOf([], { ...fields, [collection]: make(count) }));
  expect(table.p1.fogAt(2000, 2000)).not.toBe("unexplored");
  expect(table.edit(`${collection}/more`, make(1)[0])).toContain(`the limit is ${most[limit]}`);
});

test("a thin tile that lies aslant counts as its upright box, in which it is remembered", () => {
  const aslant = tiles(40, { y: 12_800, width: 40_000, height: 10, rotation: 45 });
  expect(() => protectedTable(sceneOf([], { ...canvas(256), tiles: aslant }))).toThrow("the pictures cover");
});
