import { expect, test } from "vitest";
import { hasSeenWall } from "../../../module/console/player/explored.ts";
import { at, box, sceneOf, wall } from "../../support/play/scenes.ts";
import { ADA, tableOf } from "../../support/play/table.ts";

const segmentOf = ([x0, y0, x1, y1]) => ({ a: at(x0, y0), b: at(x1, y1) });

test.each([
  ["on the grid", [600, 0, 600, 600]],
  ["off the grid", [603, 0, 603, 600]],
  ["that slants", [402, 0, 1002, 600]],
])("a player has seen a wall %s, and not one that meets it from behind", (_, line) => {
  const behind = [(line[0] + line[2]) / 2, 300, 1200, 300];
  const { p1 } = tableOf(sceneOf([...box(0, 0, 1200, 600), wall(line), wall(behind)]), [{ ...ADA, at: [250, 350] }]);
  expect([line, behind].map((each) => hasSeenWall(p1.disclosed, segmentOf(each)))).toEqual([true, false]);
});
