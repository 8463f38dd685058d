// The console's routes are made from what a player was sent, and walked in a real room.
import { expect, test } from "vitest";
import { RouteFinder } from "../../../module/console/player/route-finder.ts";
import { at, box, sceneOf, twoRooms, wall } from "../../support/play/scenes.ts";
import { ADA, tableOf } from "../../support/play/table.ts";

const ROOM = box(0, 0, 1200, 600);

function adaAmong(walls, place) {
  const table = tableOf(sceneOf(walls), [{ ...ADA, at: place }]);
  const route = (x, y) => new RouteFinder(table.p1.disclosed).waypoints(at(...table.p1.positions[0]), at(x, y));
  const click = (x, y) => {
    expect(table.p1.intend({ kind: "Walk", entity: 1, waypoints: route(x, y) })).toBe("done");
    return table.run(200).p1.positions[0];
  };
  return { table, route, click };
}

test.each([
  ["a corner", [wall([600, 0, 600, 400]), wall([600, 400, 1200, 400])], [1000, 450]],
  ["a wall that is off the grid", [wall([603, 0, 603, 397])], [700, 450]],
  ["a slanted wall", [wall([400, 0, 700, 430])], [900, 400]],
  ["a pillar", box(500, 100, 600, 200), [800, 150]],
])("a click behind %s leads round it, and back", (_, walls, goal) => {
  const { click } = adaAmong([...ROOM, ...walls], [250, 150]);
  expect(click(...goal)).toEqual(goal);
  expect(click(250, 150)).toEqual([250, 150]);
});

test("a route winds over explored floor, to a place right beside a wall", () => {
  const walls = [...ROOM, wall([300, 0, 300, 450]), wall([600, 150, 600, 600]), wall([900, 0, 900, 450])];
  const { table, click } = adaAmong(walls, [150, 150]);
  for (const x of [450, 750, 1050]) for (const y of [75, 525]) table.place("ada", x, y);
  expect(click(292, 50)).toEqual([292, 50]);
});

test("a route leads through an open door, and a shut one leaves only the straight line", () => {
  const { table, route, click } = adaAmong(twoRooms({ door: 1, ds: 1 }), [550, 250]);
  click(500, 550);
  expect(click(700, 550)).toEqual([700, 550]);
  table.door("closed");
  expect(route(500, 550)).toEqual([at(500, 550)]);
});

test("a click on a curtain's far side goes straight through it", () => {
  const { click } = adaAmong(twoRooms({ move: 0 }), [350, 250]);
  expect(click(850, 250)).toEqual([850, 250]);
  expect(click(350, 250)).toEqual([350, 250]);
});
