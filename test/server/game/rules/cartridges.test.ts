import { describe, expect, test } from "vitest";
import { brp } from "../../../../server/game/rules/brp.ts";
import { coc7, coc7Literal } from "../../../../server/game/rules/coc7.ts";
import {
  checkOf,
  outcomeOf as kernelOutcome,
  termsOf,
  throwDice,
  totalOf,
} from "../../../../server/game/rules/d100.ts";
import { noSharedData, readShared } from "../../../support/shared-data.ts";

const ROLLS = Array.from({ length: 100 }, (_, index) => index + 1);

/** The last roll of each level, in order. */
const tableFor = (cartridge, target) => Object.fromEntries(ROLLS.map((roll) => [cartridge.level(roll, target), roll]));

function outcomeOf(cartridge, ...sides) {
  const checks = sides.map(([target, roll]) => checkOf(cartridge, roll, target));
  return kernelOutcome(
    cartridge,
    checks,
    sides.map(
      ([, , ...rollOffs]) =>
        () =>
          rollOffs.shift(),
    ),
  );
}

describe("Call of Cthulhu 7e", () => {
  test.each([
    [53, { critical: 1, extreme: 10, hard: 26, regular: 53, failure: 99, fumble: 100 }],
    [50, { critical: 1, extreme: 10, hard: 25, regular: 50, failure: 99, fumble: 100 }],
    [49, { critical: 1, extreme: 9, hard: 24, regular: 49, failure: 95, fumble: 100 }],
    [150, { critical: 1, extreme: 30, hard: 75, regular: 99, fumble: 100 }],
    [0, { critical: 1, failure: 95, fumble: 100 }],
  ])("levels at %i", (target, expected) => {
    expect(tableFor(coc7, target)).toEqual(expected);
  });

  test("over all pairs of rolls, 86 beats 85 in 6,336 and loses in 3,454", () => {
    const tally = { won: 0, lost: 0, tied: 0 };
    for (const first of ROLLS) for (const second of ROLLS) tally[outcomeOf(coc7, [86, first], [85, second])]++;
    expect(tally).toEqual({ won: 6336, lost: 3454, tied: 210 });
  });

  test("equal levels and ratings are rolled off until one is lower, and never tie", () => {
    expect(outcomeOf(coc7, [50, 40, 7, 12], [50, 30, 7, 80])).toBe("won");
    expect(outcomeOf(coc7, [50, 30, 81], [50, 40, 80])).toBe("lost");
  });

  test("a failure does not beat a fumble", () => {
    expect(outcomeOf(coc7, [50, 60], [40, 100])).toBe("tied");
  });

  test("in the literal reading it does, and of two failures the higher rating wins", () => {
    expect([outcomeOf(coc7Literal, [30, 60], [40, 100]), outcomeOf(coc7Literal, [30, 60], [40, 60])]).toEqual([
      "won",
      "lost",
    ]);
  });

  test("tens 00 and 30 give 30 with a bonus die and 100 with a penalty die at units 0, and 4 and 34 at units 4", () => {
    const thrown = (first, dice) => {
      const faces = [first, 3];
      return throwDice(coc7, 50, dice, () => faces.shift()).check.roll;
    };
    expect([thrown(100, 1), thrown(100, -1), thrown(4, 1), thrown(4, -1)]).toEqual([30, 100, 4, 34]);
  });

  test("the fumble range follows the number needed", () => {
    const fumblesFrom = (target, difficulty) => ROLLS.find((roll) => coc7.level(roll, target, difficulty) === "fumble");
    expect([
      fumblesFrom(80, "hard"),
      fumblesFrom(100, "hard"),
      fumblesFrom(249, "extreme"),
      fumblesFrom(250, "extreme"),
    ]).toEqual([96, 100, 96, 100]);
  });

  test.skipIf(noSharedData)("all of BCDice's vectors have their totals and levels", () => {
    const { vectors } = readShared("coc7", "check-vectors.json");
    const replayed = ({ target, difficulty, modifier, tens, units, roll: given }) => {
      const roll = tens ? totalOf(tens, units, modifier) : given;
      const level = target === null ? null : coc7.level(roll, target, difficulty ?? undefined);
      if (!difficulty || level === "critical" || level === "fumble") return [roll, level];
      return [roll, coc7.extended.meets(level, difficulty) ? "success" : "failure"];
    };
    expect(vectors).toHaveLength(60);
    expect(vectors.map(replayed)).toEqual(vectors.map(({ roll, level }) => [roll, level]));
  });
});

describe("BRP", () => {
  test.each([
    [11, { critical: 1, special: 3, success: 11, failure: 95, fumble: 100 }],
    [60, { critical: 3, special: 12, success: 60, failure: 97, fumble: 100 }],
    [150, { critical: 8, special: 30, success: 95, failure: 99, fumble: 100 }],
  ])("levels at %i", (target, expected) => {
    expect(tableFor(brp, target)).toEqual(expected);
  });

  test("the better level wins, and at equal levels the higher roll, whatever the ratings", () => {
    expect(outcomeOf(brp, [40, 8], [90, 80])).toBe("won");
    expect(outcomeOf(brp, [40, 35], [90, 30])).toBe("won");
    expect(outcomeOf(brp, [90, 30], [40, 35])).toBe("lost");
  });

  test("a loser who succeeded lowers the winner, which the policy may keep back", () => {
    const [critical, special, success, failure] = [2, 10, 50, 90].map((roll) => checkOf(brp, roll, 60));
    const after = (winner, policy) =>
      [failure, success, special].map((loser) => brp.downgrade(winner, loser, termsOf(policy)) ?? winner.level);
    expect(after(critical, "declassified")).toEqual(["critical", "special", "success"]);
    expect(after(special, "declassified")).toEqual(["special", "success", "special"]);
    expect(after(success, "declassified").slice(0, 2)).toEqual(["success", "success"]);
    expect(after(critical, undefined)).toEqual(["critical", "critical", "critical"]);
  });
});

test("a cartridge reads the policy, which is closed unless given, and cannot change it", () => {
  const meddler = { ...coc7, compare: (_, __, terms) => (terms.policy = "declassified") };
  expect(termsOf().policy).toBe("net-outcome");
  expect(() => outcomeOf(meddler, [50, 20], [50, 30])).toThrow("read only");
});
