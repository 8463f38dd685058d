// Many limited walls, which shut a view only two deep.
import fc from "fast-check";
import { expect, test } from "vitest";
import { samePoint } from "../../geometry/basics/point.ts";
import { horizonFrom } from "../../geometry/sight/horizon.ts";
import { cellsInLineOf, wholeCanvas } from "../../geometry/sight/mask.ts";
import { occlusionsOf } from "../../geometry/sight/shadows.ts";
import { cellsUnoccluded } from "../../geometry/sight/sweep.ts";
import { OccluderSet } from "../../geometry/walls/occluder-set.ts";
import { oracleSeesCell } from "../support/oracle.ts";
import { at, box, occludersOf, wall } from "../support/play/scenes.ts";
import { pointIn } from "./points.ts";

const [CELL, SIDE] = [256, 64];
const everywhere = { left: 0, top: 0, right: SIDE, bottom: SIDE };
const hedge = fc
  .tuple(pointIn(0, SIDE, CELL), pointIn(-20, 20, CELL), fc.constantFrom("both", "both", "both", "left"))
  .map(([a, { x, y }, stops]) => ({ a, b: { x: a.x + x, y: a.y + y }, stops, sight: { kind: "limited" }, door: null }))
  .filter(({ a, b }) => !samePoint(a, b));

test("a mask among many hedges is what all of them leave, and the oracle agrees at its edge", () => {
  const canvas = wholeCanvas(SIDE * CELL, SIDE * CELL, CELL);
  let edges = 0;
  const agrees = (walls, eye) => {
    const occluders = OccluderSet.of(walls);
    const mask = cellsInLineOf(occluders, "sight", eye, canvas, CELL);
    expect(mask.keys).toEqual(
      cellsUnoccluded(occlusionsOf(occluders, [...walls.keys()], "sight", eye), everywhere, CELL).keys,
    );
    mask.forEachSpan((row, _, to) => {
      if (row !== eye.y / CELL + 2 || to === SIDE) return;
      expect([to - 1, to].map((column) => oracleSeesCell(walls, eye, column, row, CELL))).toEqual([true, false]);
      edges++;
    });
  };
  const walls = fc.array(hedge, { minLength: 25, maxLength: 50 });
  fc.assert(fc.property(walls, pointIn(0, SIDE, CELL), agrees), { numRuns: 100, unbiased: true });
  expect(edges).toBeGreaterThan(20);
});

test("the horizon in a wood takes few of its walls", () => {
  const trees = Array.from({ length: 40 * 40 }, (_, index) => {
    const [column, row] = [index % 40, Math.floor(index / 40)];
    const [x, y] = [column * 200 + ((row * 73) % 90), row * 200 + ((column * 41) % 90)];
    return box(x, y, x + 110, y + 110, { sight: 10 });
  });
  const wood = occludersOf(trees.flat());
  expect(horizonFrom(wood, at(1595, 1595)).walls.length).toBeLessThan(wood.all.length / 10);
});

test("thinning a thicket's shadows leaves what every pair of them would", () => {
  const agrees = (walls, eye) => {
    const occluders = OccluderSet.of(walls);
    const thinned = occlusionsOf(occluders, [...walls.keys()], "sight", eye);
    const pairs = walls.flatMap((_, one) =>
      walls.slice(0, one).flatMap((_wall, other) => occlusionsOf(occluders, [one, other], "sight", eye).others),
    );
    expect(cellsUnoccluded(thinned, everywhere, CELL).keys).toEqual(
      cellsUnoccluded({ ...thinned, others: pairs }, everywhere, CELL).keys,
    );
  };
  const walls = fc.array(hedge, { minLength: 85, maxLength: 110 });
  fc.assert(fc.property(walls, pointIn(-10, SIDE + 10, CELL), agrees), { numRuns: 60, unbiased: true });
});

test("a row of hedges seen from its side, in which each hides most of the next, makes few pairs", () => {
  const row = occludersOf(
    Array.from({ length: 1000 }, (_, index) => wall([60 * index, 0, 60 * index + 50, 600], { sight: 10 })),
  );
  expect(occlusionsOf(row, [...row.all.keys()], "sight", at(100, 900)).others.length).toBeLessThan(10 * 1000);
});
