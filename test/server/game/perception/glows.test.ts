// Light that shows at a door, from a lamp that is not seen.
import { describe, expect, test } from "vitest";
import { closets, leaksOf } from "../../../support/play/leaks.ts";
import { hero } from "../../../support/play/protected.ts";
import { DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, protectedTable, tableOf } from "../../../support/play/table.ts";

describe("a glow", () => {
  const lit = (walls = twoRooms()) =>
    tableOf(sceneOf(walls, DARK), [
      { ...ADA, at: [350, 250] },
      { ...GHOUL, lantern: 600 },
    ]);

  test("is stated once, stays as the player walks, changes with the lamp's zone, and ends when the door opens", () => {
    const table = lit();
    table.p1.walk([50, 50], [550, 550], [350, 250]);
    table.run(60).place("ghoul", 850, 50);
    table.run(30).place("ghoul", 1050, 150);
    table.run(30).door("open");
    expect(leaksOf(table.run(40).p1, "light")).toEqual([
      [0, 600, 250, 3],
      [100, 600, 250, 1],
      [140, 600, 250, 0],
    ]);
  });

  test("is stated again after a reconnect or a restart, on a slot's boundary", () => {
    const table = lit().run(5);
    table.p1.reconnect();
    table.run(20).restart();
    expect(leaksOf(table.run(60).p1, "light")).toEqual([0, 20, 40].map((tick) => [tick, 600, 250, 3]));
  });

  test("needs a clear line, and does not come from the player's own side or through a wall that is drawn over the door", () => {
    expect(lit([...twoRooms(), wall([500, 100, 500, 400])]).p1.on("light")).toEqual([]);
    expect(lit([...twoRooms(), wall([600, 0, 600, 600])]).p1.on("light")).toEqual([]);
    const screened = [...twoRooms(), wall([300, 400, 500, 400])];
    expect(
      tableOf(sceneOf(screened, DARK), [
        { ...ADA, at: [400, 550] },
        { ...GHOUL, at: [450, 250], lantern: 600 },
      ]).p1.on("light"),
    ).toEqual([]);
  });

  test("keeps its place among more than eight, until a stronger one wants it", () => {
    const { lefts, walls } = closets(11);
    const lights = lefts.map((x) => ({ _id: `at${x}`, x: x + 50, y: 50, config: { dim: 15 } }));
    const table = protectedTable(sceneOf(walls, { ...DARK, lights, tokens: [hero("p1", 50, 550)] })).run(20);
    table.p1.walk([1150, 550]);
    const glows = () => leaksOf(table.run(60).p1, "light").map(([, x, , level]) => [x, level]);
    const first = lefts.slice(0, 8).map((x) => [x + 50, 2]);
    expect(glows()).toEqual(first);
    table.edit("lights/at1000", { config: { dim: 60 } });
    expect(glows()).toEqual([...first, [50, 0], [1050, 4]]);
  });
});

test("an unseen darkness changes a glow only by covering the lamp or the door", () => {
  const glowWith = (x, y) => {
    const lights = [
      { x: 860, y: 60, config: { dim: 40 } },
      { x, y, config: { dim: 1.5, negative: true } },
    ];
    return protectedTable(sceneOf(twoRooms(), { ...DARK, lights, tokens: [hero("p1", 350, 250)] }))
      .run(20)
      .p1.on("light").length;
  };
  expect([glowWith(650, 50), glowWith(680, 200), glowWith(860, 60), glowWith(610, 250)]).toEqual([1, 1, 0, 0]);
});
