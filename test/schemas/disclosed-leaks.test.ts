import { expect, test } from "vitest";
import { Disclosed } from "../../module/client/view/disclosed.ts";
import { at } from "../support/play/scenes.ts";

const floor = (number) => ({ kind: "Scenery", floor: number, isFirst: number > 1, walls: [] });
const sound = (x, level, steady = true) => ({ kind: "Sound", at: at(x, 0), level, clip: level, from: "level", steady });
const light = (x, level) => ({ kind: "Light", at: at(x, 0), level });

test("a browser holds a steady leak until it is replaced or ended, or the floor changes", () => {
  const disclosed = new Disclosed();
  const after = (...messages) => {
    for (const message of messages) disclosed.apply(message);
    return [...disclosed.lists.SteadySounds, ...disclosed.lists.Glows];
  };
  expect(after(floor(1), sound(1, 2), sound(2, 2), light(1, 3))).toEqual([sound(1, 2), sound(2, 2), light(1, 3)]);
  expect(after(floor(1), sound(1, 4), sound(1, 3, false), sound(2, 0))).toEqual([sound(1, 4), light(1, 3)]);
  expect(after(light(1, 0), light(2, 1))).toEqual([sound(1, 4), light(2, 1)]);
  expect(after(floor(2))).toEqual([]);
});
