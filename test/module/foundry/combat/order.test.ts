import { expect, test } from "vitest";
import { inOrder, isSeenByAll, ranksOf } from "../../../../module/foundry/combat/order.ts";
import { COC7 } from "../../../../module/foundry/systems/coc7/system.ts";

const { combat } = COC7;
const speedAt = (dex) => combat.speedOf({ system: { characteristics: { dex: { value: dex } } } });
const actionsFrom = (attacksPerRound) => combat.actionsOf({ system: { special: { attacksPerRound } } });
const one = (key, dex, { hasGun = false, isListed = true } = {}) => ({
  key,
  speed: speedAt(dex) + (hasGun ? combat.readiedGun.speedBonus : 0),
  isListed,
});
const ranks = (contenders) => [...ranksOf(contenders)].map(([{ key }, rank]) => `${key} ${rank}`);

test("the highest DEX goes first, and a readied gun adds 50", () => {
  const contenders = [one("a", 40), one("b", 89), one("c", 40, { hasGun: true }), one("d", 91)];
  expect(inOrder(contenders).map(({ key }) => key)).toEqual(["d", "c", "b", "a"]);
});

test("an unlisted fighter changes no rank, whatever its DEX and wherever it joined", () => {
  const listed = [one("c", 50), one("a", 50), one("e", 70)];
  for (let dex = 0; dex <= 100; dex += 10) {
    for (let at = 0; at <= listed.length; at++) {
      expect(ranks(listed.toSpliced(at, 0, one("b", dex, { isListed: false })))).toEqual(["e 3", "a 2", "c 1"]);
    }
  }
});

test("an NPC is seen by all only if there is someone, and nobody has missed it", () => {
  expect([[], ["a"], ["a", "b"]].map((players) => isSeenByAll(players, ["a"]))).toEqual([false, true, false]);
});

test("attacks per round are from 1 to 10, whatever the sheet says", () => {
  expect([undefined, "", "0", -2, "3", 2.5, "2D4", "2 (claws, bite)", "many", 300].map(actionsFrom)).toEqual([
    1, 1, 1, 1, 3, 2, 2, 2, 1, 10,
  ]);
});
