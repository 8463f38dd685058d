import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { at, box, DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, tableOf } from "../../../support/play/table.ts";

describe("a walk", () => {
  test("goes by its waypoints at six squares a second, exploring on the way", () => {
    const table = tableOf(sceneOf([], DARK), [{ ...ADA, at: [100, 100], lantern: 60 }]);
    expect(table.p1.walk([700, 100], [700, 400])).toBe("done");
    expect(table.run(19).p1.positions).toEqual([[700, 100]]);
    expect(table.run(10).p1.positions).toEqual([[700, 400]]);
    expect([table.p1.fogAt(400, 100), table.p1.fogAt(400, 250)]).toEqual(["explored", "unexplored"]);
  });

  test.each([
    [150, 250, 175],
    [250, 150, 225],
  ])("from x = %i to %i stops at a wall in the dark", (from, to, stop) => {
    const table = tableOf(sceneOf([wall([200, 0, 200, 400])], DARK), [{ ...ADA, at: [from, 150] }]);
    expect(table.p1.walk([to, 150], [to, 500])).toBe("done");
    expect(table.run(40).p1.positions).toEqual([[stop, 150]]);
  });

  test("never leaves a closed room, whatever waypoints it is given", () => {
    const coordinate = fc.oneof(fc.constantFrom(99.9375, 100, 300, 500, 500.0625), fc.nat(600));
    const walks = fc.array(fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 4 }), {
      maxLength: 5,
    });
    const diamond = [
      wall([300, 100, 500, 300]),
      wall([500, 300, 300, 500]),
      wall([300, 500, 100, 300]),
      wall([100, 300, 300, 100]),
    ];
    const rooms = fc.constantFrom(
      [box(100, 100, 500, 500), ([x, y]) => x >= 100 && x < 500 && y >= 100 && y < 500],
      [diamond, ([x, y]) => Math.abs(x - 300) + Math.abs(y - 300) <= 200],
    );
    fc.assert(
      fc.property(rooms, walks, ([walls, isInside], each) => {
        const table = tableOf(sceneOf(walls, DARK), [{ ...ADA, at: [300, 300] }]);
        for (const waypoints of each) {
          table.p1.walk(...waypoints);
          table.run(30);
        }
        return table.p1.on("snapshot").every(({ entities: [{ x, y }] }) => isInside([x / 16, y / 16]));
      }),
      { numRuns: 300 },
    );
  });

  test("passes a curtain, and stops at a door that closes ahead of it", () => {
    const table = tableOf(sceneOf([...twoRooms({ door: 1, ds: 1 }), wall([300, 0, 300, 600], { move: 0 })]), [
      { ...ADA, at: [100, 250] },
    ]);
    table.p1.walk([900, 250]);
    table.run(10).door("closed");
    expect(table.run(40).p1.positions).toEqual([[575, 250]]);
  });

  test("of someone else's token gets the same answer as of no token", () => {
    const { p1 } = tableOf(sceneOf([]), [ADA, GHOUL]);
    const walk = (entity) => p1.intend({ kind: "Walk", entity, waypoints: [at(100, 100)] });
    expect([walk(2), walk(99)]).toEqual(["not-found", "not-found"]);
    expect(p1.positions).toEqual([
      [550, 250],
      [750, 250],
    ]);
  });

  test("off the canvas is refused, however far", () => {
    const { p1 } = tableOf(sceneOf([]), [ADA]);
    expect([p1.walk([100, 100], [-1, 100]), p1.walk([2 ** 26, 0])]).toEqual(["off-the-map", "off-the-map"]);
    expect(p1.positions).toEqual([[550, 250]]);
  });

  test("ends when the keeper places the token, which reveals nothing on the way", () => {
    const table = tableOf(sceneOf([], DARK), [{ ...ADA, at: [100, 100], lantern: 60 }]);
    table.p1.walk([100, 500]);
    table.place("ada", 1100, 100);
    expect([table.run(20).p1.positions, table.p1.fogAt(600, 100)]).toEqual([[[1100, 100]], "unexplored"]);
  });
});

describe("a door", () => {
  const use = (table, open, door = 1) => table.p1.intend({ kind: "UseDoor", door, open });
  const stateOf = (table) => table.p1.disclosed.scenery.doors[0].state;

  test("opens and closes within reach", () => {
    const table = tableOf(sceneOf(twoRooms()), [{ ...ADA, at: [449, 250] }, GHOUL]);
    expect(use(table, true)).toBe("out-of-reach");
    table.place("ada", 450, 250);
    expect([use(table, true), stateOf(table), table.p1.positions.length]).toEqual(["done", "open", 2]);
    expect([use(table, false), stateOf(table), table.p1.positions.length]).toEqual(["done", "closed", 1]);
  });

  test("cannot be reached through a window", () => {
    const table = tableOf(sceneOf([...twoRooms(), wall([580, 0, 580, 600], { sight: 0 })]), [ADA]);
    expect(use(table, true)).toBe("out-of-reach");
  });

  test("shows its lock when tried, and does not show being unlocked", () => {
    const table = tableOf(sceneOf(twoRooms({ door: 1, ds: 2 })), [ADA]);
    expect([stateOf(table), use(table, true), stateOf(table)]).toEqual(["closed", "locked", "locked"]);
    table.door("closed");
    expect([stateOf(table), use(table, true), stateOf(table)]).toEqual(["locked", "done", "open"]);
  });

  test("that is secret cannot be named", () => {
    const table = tableOf(sceneOf(twoRooms({ door: 2 })), [ADA]);
    expect([0, 1, 2].map((alias) => use(table, true, alias))).toEqual(["not-found", "not-found", "not-found"]);
  });
});

describe("intents", () => {
  test("that are sent again, even after a restart, are answered again and not carried out again", () => {
    const table = tableOf(sceneOf(twoRooms()), [ADA]);
    const open = () => table.p1.intend({ kind: "UseDoor", door: 1, open: true }, 77);
    open();
    table.door("closed");
    table.restart();
    expect([open(), table.p1.disclosed.scenery.doors[0].state]).toEqual(["done", "closed"]);
  });

  test("are limited to a burst of 40, then 20 a second", () => {
    const table = tableOf(sceneOf([]), [ADA]);
    const accepted = () => {
      const before = table.p1.on("reply").length;
      for (let count = 0; count < 100; count++) table.p1.send({ kind: "Walk", entity: 1, waypoints: [] });
      const results = table
        .run(20)
        .p1.on("reply")
        .slice(before)
        .map(({ result }) => result);
      return ["done", "too-fast"].map((result) => results.filter((each) => each === result).length);
    };
    expect([accepted(), accepted()]).toEqual([
      [40, 60],
      [20, 80],
    ]);
  });
});
