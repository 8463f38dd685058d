import fc from "fast-check";
import { expect, test } from "vitest";
import { attenuationOf, integerRoot, ONE, toFx, TOTAL_ATTENUATION } from "../../geometry/basics/fixed.ts";
import { edgesOf } from "../../geometry/sight/beam.ts";

test("a coordinate is rounded to a sixteenth of a pixel, and never to -0", () => {
  expect([toFx(3338.5164800000002), toFx(-1.5), toFx(-0.01)]).toEqual([53416, -24, 0]);
});

test("the integer root is exact on either side of a square", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 25 }), (root) => {
      expect([integerRoot(root * root - 1), integerRoot(root * root)]).toEqual([root - 1, root]);
    }),
  );
});

test("attenuation is the number of halvings, for every permeability", () => {
  expect([ONE, ONE / 2, ONE / 8, 1, 0].map(attenuationOf)).toEqual([0, ONE, 3 * ONE, 16 * ONE, TOTAL_ATTENUATION]);
  let worst = 0;
  for (let share = 1; share <= ONE; share++) {
    worst = Math.max(worst, Math.abs(attenuationOf(share) + Math.log2(share / ONE) * ONE));
  }
  expect(worst).toBeLessThan(1.1);
});

test("a slice's edges point where its angles say, at every half degree", () => {
  for (let angle = 0; angle < 720; angle++) {
    const radians = ((90 + angle / 2) * Math.PI) / 180;
    const expected = { x: Math.round(Math.cos(radians) * 2 ** 20) + 0, y: Math.round(Math.sin(radians) * 2 ** 20) + 0 };
    expect(edgesOf({ rotation: 0, angle })[1]).toEqual(expected);
  }
});
