import { expect, test } from "vitest";
import { mostOf, parseFormula, rollFormula } from "../../../../server/game/rules/formula.ts";

test.each([
  ["", 0, 0],
  ["1D6+1d4 + 2", 6, 12],
  ["d8+-1", 1, 7],
  ["２Ｄ６−1D4", 2, 11],
  ["+0", 0, 0],
])("the sum %j rolls %i on twos, and %i at most", (text, rolled, most) => {
  const formula = parseFormula(text, "badDamage");
  expect([rollFormula(formula, () => 2), mostOf(formula)]).toEqual([rolled, most]);
});

test.each(["1D6*2", "1D0", "1D6+", "1D6/1D3", "1d61d6", "9999D6", "DB"])("%j is no sum", (text) => {
  expect(() => parseFormula(text, "badDamage")).toThrow("reads only sums");
});
