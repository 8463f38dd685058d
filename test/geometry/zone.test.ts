import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { representativeOf } from "../../geometry/sound/zone.ts";
import { at, box, occludersOf, twoRooms, wall } from "../support/play/scenes.ts";

describe("a zone's representative", () => {
  const representative = (walls, x, y) => representativeOf(occludersOf(walls), at(x, y), 300 * 16);

  test("is the centre of an unbroken block, counted from the origin", () => {
    fc.assert(
      fc.property(fc.integer({ min: 600, max: 899 }), fc.integer({ min: 0, max: 299 }), (x, y) => {
        expect(representative(twoRooms(), x, y)).toEqual(at(750, 150));
      }),
    );
  });

  test("is one point for each side of a wall through the block, and on that side", () => {
    const walls = [wall([-10, 40, 310, 230])];
    const found = new Set();
    for (let x = 20; x < 290; x += 13) {
      for (let y = 5; y < 300; y += 13) {
        const point = representative(walls, x, y);
        expect(occludersOf(walls).isClear("move", at(x, y), point)).toBe(true);
        found.add(JSON.stringify(point));
      }
    }
    expect(found.size).toBe(2);
  });

  test("does not move when a door opens", () => {
    const withDoor = (ds) => representative([wall([200, -10, 200, 310], { door: 1, ds })], 250, 150);
    expect(withDoor(1)).toEqual(withDoor(0));
    expect(withDoor(0).x).toBeGreaterThan(200 * 16);
  });

  test("of a sliver of a room is that of the block next to it", () => {
    expect(representative([wall([295, -10, 295, 310])], 298, 150)).toEqual(at(450, 150));
  });

  test("is missing for a source walled into a pillar", () => {
    expect(representative(box(160, 160, 170, 170), 165, 165)).toBeNull();
  });
});
