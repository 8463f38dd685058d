import { expect, test } from "vitest";
import { cryptographicDice, seededDice } from "../../../../server/host/world/dice.ts";

const FACES = Array.from({ length: 100 }, (_, index) => index + 1);
const draw = (die, count) => Array.from({ length: count }, () => die());

test.each([
  ["cryptographic", cryptographicDice],
  ["seeded", seededDice("0")],
])("%s dice show every face from 1 to 100, and no other", (_, dice) => {
  expect(new Set(draw(dice("ada", "test"), 10_000))).toEqual(new Set(FACES));
});

test("a seeded stream depends on the seed, and not on other streams", () => {
  const busy = seededDice("1");
  draw(busy("ghoul", "listen"), 3);
  draw(busy("ada", "other"), 3);
  const alone = draw(seededDice("1")("ada", "listen"), 8);
  expect(draw(busy("ada", "listen"), 8)).toEqual(alone);
  expect(draw(seededDice("2")("ada", "listen"), 8)).not.toEqual(alone);
});
