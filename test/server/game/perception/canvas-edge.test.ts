import { expect, test } from "vitest";
import { sceneOf, wall } from "../../../support/play/scenes.ts";
import { tableOf } from "../../../support/play/table.ts";

const HAIR = 1 / 16;
const EDGES = {
  bottom: (short) => [[600, 0, 600, 600 - short], (along, inset) => [along, 600 - inset]],
  top: (short) => [[600, short, 600, 600], (along, inset) => [along, inset]],
  right: (short) => [[0, 300, 1200 - short, 300], (along, inset) => [1200 - inset, along / 2]],
  left: (short) => [[short, 300, 1200, 300], (along, inset) => [inset, along / 2]],
};

test.each(Object.keys(EDGES).flatMap((edge) => [0, 1.5].map((short) => [edge, short])))(
  "a wall that ends at the %s edge of the canvas, or %d px short of it, is not walked round",
  (edge, short) => {
    const [ends, place] = EDGES[edge](short);
    for (const inset of [0, HAIR, 1]) {
      const table = tableOf(sceneOf([wall(ends)]), [
        { id: "ada", player: "p1", at: place(450, 100) },
        { id: "ghoul", at: place(900, 200) },
      ]);
      table.p1.walk(place(500, inset), place(700, inset), place(800, 100));
      expect(table.run(60).p1.positions, `${inset} px from the edge`).toHaveLength(1);
    }
  },
);
