import fc from "fast-check";
import { expect, test } from "vitest";
import { DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, tableOf } from "../../../support/play/table.ts";

/** Its radius is in units, of which a square has 5. */
const gloom = (x, y, dim, config = {}) => ({ x, y, config: { dim, negative: true, ...config } });
const WEST = { ...ADA, at: [100, 300] };

const seatOf = (fields, ghoul, ada = WEST, walls = []) =>
  tableOf(sceneOf(walls, fields), [ada, { ...GHOUL, at: ghoul }]).p1;
const seesGhoul = (seat) => seat.positions.length === 2;

test.each([
  ["v12", gloom(600, 300, 7.5)],
  ["v9", { x: 600, y: 300, config: { dim: 7.5, luminosity: -0.5 } }],
  ["0.7", { x: 600, y: 300, dim: -7.5, bright: 0 }],
])("a %s darkness source hides what is in it and behind it, and nothing beside it", (_, source) => {
  const lights = [source];
  const places = [
    [600, 300],
    [1000, 300],
    [600, 50],
    [400, 300],
  ];
  expect(places.map((at) => seesGhoul(seatOf({ lights }, at)))).toEqual([false, false, true, true]);
  const seat = seatOf({ lights }, [600, 300]);
  expect(places.map((at) => seat.fogAt(...at))).toEqual(["unexplored", "unexplored", "dim", "dim"]);
  expect(seat.disclosed.scenery.walls).toEqual([]);
});

test("one that is hidden, or out of its darkness range, does nothing", () => {
  for (const source of [{ ...gloom(600, 300, 7.5), hidden: true }, gloom(600, 300, 7.5, { darkness: { min: 0.5 } })])
    expect(seatOf({ lights: [source] }, [600, 300]).bytes).toEqual(seatOf({}, [600, 300]).bytes);
});

test("a token inside sees nothing, with a lantern and with sight that needs no light", () => {
  const ada = { ...ADA, lantern: 500, fields: { sight: { enabled: true, range: 25 } } };
  const seatUnder = (lights) => tableOf(sceneOf([], { lights }), [ada, GHOUL]).p1;
  const [inside, without] = [[gloom(550, 250, 10)], []].map(seatUnder);
  expect([inside.positions, inside.on("fog")]).toEqual([[[550, 250]], []]);
  expect([seesGhoul(without), without.fogAt(550, 250)]).toEqual([true, expect.stringMatching(/dim|bright/)]);
});

test("light does not pass through it", () => {
  const lamp = { x: 600, y: 20, config: { dim: 40 } };
  const isLit = (lights) => {
    const seat = seatOf({ ...DARK, lights }, [600, 540], { ...ADA, at: [100, 550] });
    return [seesGhoul(seat), seat.fogAt(600, 540)];
  };
  expect(isLit([lamp])).toEqual([true, "dim"]);
  expect(isLit([lamp, gloom(600, 250, 5)])).toEqual([false, "unexplored"]);
});

test("a light shines in it only with a higher priority", () => {
  const isSeen = (priority) => {
    const lights = [gloom(600, 300, 7.5, { priority: 1 }), { x: 500, y: 300, config: { dim: 7.5, priority } }];
    return seesGhoul(seatOf({ ...DARK, lights }, [600, 300]));
  };
  expect([0, 1, 2].map(isSeen)).toEqual([false, false, true]);
});

test("it stays behind a closed door, and spills out when the door opens", () => {
  const table = tableOf(sceneOf(twoRooms(), { lights: [gloom(700, 250, 12)] }), [WEST, GHOUL]);
  expect(table.p1.bytes).toEqual(tableOf(sceneOf(twoRooms()), [WEST, GHOUL]).p1.bytes);
  table.door("open");
  expect([table.p1.fogAt(550, 250), seesGhoul(table.p1)]).toEqual(["explored", false]);
});

test("it moves with a token that carries it", () => {
  const tokens = [{ _id: "shade", x: 550, y: 250, light: { dim: 7.5, negative: true } }];
  const table = tableOf(sceneOf([], { tokens }), [WEST, { ...GHOUL, at: [1000, 300] }]);
  expect(table.p1.positions).toEqual([[100, 300]]);
  table.place("shade", 600, 0);
  expect(table.p1.positions).toEqual([
    [100, 300],
    [1000, 300],
  ]);
});

test("where it fills a passage, nobody sees past it by keeping close to a wall", () => {
  const [rise, clearance] = [fc.integer({ min: -200, max: 200 }), fc.integer({ min: 1, max: 5 })];
  fc.assert(
    fc.property(rise, fc.integer({ min: 220, max: 240 }), clearance, (slope, top, gap) => {
      const below = (x, depth) => [x, top + (slope * x) / 1200 + depth];
      const walls = [0, 120].map((depth) => wall([...below(0, depth), ...below(1200, depth)]));
      const look = (lights) => seatOf({ lights }, below(1050, gap), { ...ADA, at: below(150, gap) }, walls);
      expect([look([]), look([gloom(...below(600, 60), 8)])].map(seesGhoul)).toEqual([true, false]);
    }),
    { numRuns: 30 },
  );
});
