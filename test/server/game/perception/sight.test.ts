import { expect, test } from "vitest";
import { surroundingsOf } from "../../../../server/game/perception/lamps.ts";
import { lightingOf } from "../../../../server/game/perception/lighting.ts";
import { box, DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, tableBeforePlay, tableOf } from "../../../support/play/table.ts";

const wallsOf = ({ disclosed: { scenery } }) =>
  scenery.walls.map((each) => [each.fromColumn, each.fromRow, each.toColumn, each.toRow].map((cell) => cell * 6.25));

test("a door shows and hides the room behind it, which then stays explored", () => {
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL]);
  const view = () => [table.p1.positions.length, table.p1.fogAt(599, 250), table.p1.fogAt(600, 250)];
  expect(view()).toEqual([1, "dim", "unexplored"]);
  table.door("open");
  expect(view()).toEqual([2, "dim", "dim"]);
  expect(table.p1.fogAt(610, 550)).toBe("unexplored");
  table.door("closed");
  expect(view()).toEqual([1, "dim", "explored"]);
});

test("a lantern lights by its two radii, and an unlit floor in line of sight stays unexplored", () => {
  const { p1 } = tableOf(sceneOf([], DARK), [
    { ...ADA, lantern: 300 },
    { ...GHOUL, at: [1000, 250] },
  ]);
  expect([650, 800, 900].map((x) => p1.fogAt(x, 250))).toEqual(["bright", "dim", "unexplored"]);
  expect(p1.positions).toEqual([[550, 250]]);
});

test("someone with a lantern is seen from the dark, but a hidden token and its light are not", () => {
  const seen = (hidden) => tableOf(sceneOf([], DARK), [ADA, { ...GHOUL, at: [1000, 250], lantern: 100, hidden }]).p1;
  expect([seen(false).positions.length, seen(false).fogAt(1000, 250)]).toEqual([2, "bright"]);
  expect([seen(true).positions.length, seen(true).fogAt(1000, 250)]).toEqual([1, "unexplored"]);
});

test("a lamp just outside a wall lights nothing inside it", () => {
  const lights = [{ x: 405, y: 200, config: { dim: 30 } }];
  const { p1 } = tableOf(sceneOf(box(0, 0, 400, 400), { ...DARK, lights }), [{ ...ADA, at: [200, 200] }]);
  expect(p1.on("fog")).toEqual([]);
});

test("a token sees in the dark as far as its range, and only within its cone", () => {
  const { p1 } = tableOf(sceneOf([], DARK), [
    { ...ADA, fields: { sight: { enabled: true, range: 10, angle: 90 } } },
    { id: "behind", at: [550, 100] },
    { id: "ahead", at: [550, 400] },
  ]);
  expect(p1.positions).toEqual([
    [550, 250],
    [550, 400],
  ]);
  expect([100, 400, 500].map((y) => p1.fogAt(550, y))).toEqual(["unexplored", "dim", "unexplored"]);
});

test("a token is seen by a shoulder round a corner, but not by what overlaps a wall", () => {
  const isSeen = (walls, at) => tableOf(sceneOf(walls), [ADA, { ...GHOUL, at }]).p1.positions.length === 2;
  expect(isSeen([wall([700, 0, 700, 250])], [900, 220])).toBe(true);
  expect(isSeen([wall([700, 0, 700, 250])], [900, 190])).toBe(false);
  expect(isSeen(twoRooms(), [600, 250])).toBe(false);
});

test("attributes come once, with ratings only to the owner and a name only if it is public", () => {
  const tokens = [{ name: "Butler", displayName: 50, x: 100, y: 100 }];
  const table = tableOf(sceneOf([], { tokens }), [ADA, { ...GHOUL, name: "Ghoul" }]);
  table.place("ghoul", 800, 300);
  expect(table.p1.on("attributes").map(({ entity, version }) => [entity, version])).toEqual([
    [1, 1],
    [2, 1],
    [3, 1],
  ]);
  expect([...table.p1.disclosed.attributes.values()].map(({ name, ratings }) => [name, ratings.length])).toEqual(
    expect.arrayContaining([
      ["ada", 2],
      ["Butler", 0],
      [null, 0],
    ]),
  );
});

test("each player has aliases of their own, and a party shares its eyes but not its ratings", () => {
  const tokens = [GHOUL, ADA, { id: "bram", player: "p2", at: [900, 500], skills: { Luck: 1 } }];
  const entitiesOf = (bramsParty) => {
    const table = tableBeforePlay(sceneOf(twoRooms()), tokens);
    table.command({ kind: "SetParty", player: "p2", party: bramsParty });
    const { seats } = table;
    const summary = ({ disclosed }) =>
      disclosed.entities.map(({ id, x, observer }) => [
        id,
        x / 16,
        observer,
        disclosed.attributes.get(id).ratings.length,
      ]);
    return Object.values(seats).map(summary);
  };
  expect(entitiesOf("p2")).toEqual([
    [[1, 550, true, 2]],
    [
      [1, 900, true, 1],
      [2, 750, false, 0],
    ],
  ]);
  const [ada] = entitiesOf("p1");
  expect(ada.map(([, ...rest]) => rest)).toEqual(
    expect.arrayContaining([
      [550, true, 2],
      [900, true, 0],
      [750, false, 0],
    ]),
  );
});

test("known walls are merged, and a secret door is one of them until it is seen open", () => {
  const table = tableOf(sceneOf(twoRooms({ door: 2 })), [ADA]);
  const partition = () => wallsOf(table.p1).filter(([left, , right]) => left === 600 && right === 600);
  expect(partition()).toEqual([[600, 0, 600, 600]]);
  table.door("open");
  expect(partition()).toEqual([
    [600, 0, 600, 200],
    [600, 300, 600, 600],
  ]);
  table.door("closed");
  expect(partition()).toEqual([[600, 0, 600, 600]]);
  expect(table.p1.disclosed.scenery.doors).toEqual([]);
});

test("a wall stays known to someone who stands in line with it", () => {
  const table = tableOf(sceneOf([wall([600, 100, 600, 300])]), [ADA]);
  table.place("ada", 600, 500);
  expect(wallsOf(table.p1)).toEqual([[600, 100, 600, 300]]);
});

test("a door out of sight stays as it was last seen", () => {
  const table = tableOf(sceneOf(twoRooms(), DARK), [{ ...ADA, lantern: 150 }]);
  table.place("ada", 100, 250);
  table.door("open");
  expect(table.p1.disclosed.scenery.doors).toMatchObject([{ state: "closed" }]);
  table.place("ada", 500, 250);
  expect(table.p1.disclosed.scenery.doors).toMatchObject([{ state: "open" }]);
});

test("a snapshot comes in each tick that the view changes, and otherwise once a second", () => {
  const table = tableOf(sceneOf([]), [ADA]).run(29);
  table.p1.walk([640, 250]);
  table.run(30);
  expect(table.p1.on("snapshot").map(({ tick }) => tick)).toEqual([0, 20, 30, 31, 32, 52]);
});

test("among 2,500 pillars and 50 lamps, only a token that carries a light has any light recomputed", () => {
  const corners = Array.from({ length: 2500 }, (_, index) => [(index % 50) * 100, Math.floor(index / 50) * 100]);
  const walls = corners.flatMap(([x, y]) => box(x + 40, y + 40, x + 60, y + 60));
  const lights = corners.filter((_, index) => index % 51 === 0).map(([x, y]) => ({ x, y, config: { dim: 15 } }));
  const table = tableOf(sceneOf(walls, { ...DARK, width: 5000, height: 5000, lights }), [
    { ...ADA, at: [200, 100] },
    { ...GHOUL, at: [4000, 100], lantern: 100 },
  ]);
  const lighting = () =>
    lightingOf(surroundingsOf(table.live.world.truth, table.live.world.truth.stages.get(table.stage), ""));
  const before = lighting();
  table.p1.walk([230, 100]);
  expect([walls.length, lights.length, table.run(2).p1.positions[0]]).toEqual([10_000, 50, [230, 100]]);
  expect(lighting() === before).toBe(true);
  table.place("ghoul", 4100, 100);
  expect(lighting() === before).toBe(false);
});
