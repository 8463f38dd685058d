import { describe, expect, test } from "vitest";
import { findPath } from "../../geometry/routes/path.ts";
import { at, occludersOf, twoRooms, wall } from "../support/play/scenes.ts";

describe("a path", () => {
  const bounds = { minX: 0, minY: 0, maxX: 1200 * 16, maxY: 600 * 16 };
  const pathThrough = (walls) => findPath(occludersOf(walls), at(100, 500), at(1100, 500), bounds, 25 * 16);

  test("is straight when nothing is in the way", () => {
    expect(pathThrough([wall([600, 0, 600, 600], { move: 0 })])).toEqual([at(100, 500), at(1100, 500)]);
  });

  test("goes through an open door, by legs that can each be walked", () => {
    const walls = twoRooms({ door: 1, ds: 1 });
    const path = pathThrough(walls);
    expect([path[0], path.at(-1)]).toEqual([at(100, 500), at(1100, 500)]);
    expect(path.length).toBeGreaterThan(2);
    path.slice(1).forEach((to, index) => expect(occludersOf(walls).isClear("move", path[index], to)).toBe(true));
  });

  test("finds a doorway that is narrower than its grid", () => {
    const walls = [
      wall([600, 0, 600, 203]),
      wall([600, 203, 600, 207], { door: 1, ds: 1 }),
      wall([600, 207, 600, 600]),
    ];
    expect(pathThrough(walls)).toContainEqual(at(600, 205));
  });

  test.each([{ door: 1 }, { sight: 0 }])("does not pass the wall %j", (fields) => {
    expect(pathThrough(twoRooms(fields))).toBeNull();
  });
});
