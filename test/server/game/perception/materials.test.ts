// How much sound and light each kind of wall lets through.
import { describe, expect, test } from "vitest";
import { MATERIALS } from "../../../../schemas/foundry-data/materials.ts";
import { GUNSHOT, listening, SHOUT, TALK } from "../../../support/play/leaks.ts";
import { box, DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL } from "../../../support/play/table.ts";

const made = (material, fields = {}) => ({
  ...fields,
  flags: { keyhole: typeof material === "string" ? { material } : material },
});

describe("through a gap in a wall", () => {
  const levelOf = (channel, walls, radius = TALK) => {
    const table = listening(sceneOf(walls, DARK), [
      { ...ADA, at: [350, 550] },
      { ...GHOUL, at: [750, 150], lantern: 600 },
    ]);
    table.sound("ghoul", radius);
    return table.run(20).p1.on(channel)[0]?.level ?? 0;
  };

  test("a curtain passes sound and little light, and glass the reverse", () => {
    const through = (material) => ["sound", "light"].map((channel) => levelOf(channel, twoRooms(made(material)), 3000));
    expect([through("curtain"), through("glass")]).toEqual([
      [4, 2],
      [1, 4],
    ]);
  });

  test("a shout is clear through a door, talk needs Listen, and stone stops all but a gunshot", () => {
    const through = (kind) => [TALK, SHOUT, GUNSHOT].map((radius) => levelOf("sound", twoRooms(kind), radius));
    expect([through({ door: 1 }), through({})]).toEqual([
      [2, 4, 4],
      [0, 0, 4],
    ]);
  });

  test("each of the two permeabilities can be set alone, as a number or as text, and nonsense is passed over", () => {
    const through = (flags) =>
      ["sound", "light"].map((channel) => levelOf(channel, twoRooms(made(flags, { door: 1 }))));
    const plain = through({});
    expect([
      plain,
      through({ acoustic: 100 }),
      through({ optic: "0" }),
      through({ material: "stone", optic: 500 }),
    ]).toEqual([
      [2, 3],
      [3, 3],
      [2, 0],
      [0, 4],
    ]);
    expect(through({ material: "constructor", acoustic: "loud", optic: null })).toEqual(plain);
  });

  test.each(Object.keys(MATERIALS))(
    "a closed secret door in a wall of %s sounds and glows as the wall does",
    (material) => {
      const bytesWith = (middle) => {
        const walls = [
          ...box(0, 0, 1200, 600),
          wall([590, 0, 600, 200], made(material)),
          ...middle,
          wall([610, 400, 620, 600], made(material)),
        ];
        const table = listening(sceneOf(walls, DARK), [ADA, { ...GHOUL, lantern: 600 }]);
        table.sound("ghoul", GUNSHOT);
        return table.run(20).p1.bytes;
      };
      const leaves = [wall([600, 200, 605, 300], { door: 2 }), wall([610, 400, 605, 300], { door: 2 })];
      expect(bytesWith(leaves)).toEqual(bytesWith([wall([600, 200, 610, 400], made(material))]));
    },
  );

  test("a secret door with a material of its own gives itself away", () => {
    expect([{ door: 2 }, made("wood", { door: 2 })].map((kind) => levelOf("sound", twoRooms(kind), SHOUT))).toEqual([
      0, 4,
    ]);
  });
});
