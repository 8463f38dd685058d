import { createHash, randomInt } from "node:crypto";
import type { Dice } from "../game/rules/d100.ts";

export const cryptographicDice: Dice =
  () =>
  (sides = 100) =>
    randomInt(1, sides + 1);

/** For tests and rehearsals only: anyone who knows the seed knows every roll. */
export function seededDice(seed: string): Dice {
  const drawn = new Map<string, number>();
  return (roller, purpose) =>
    (sides = 100) => {
      const stream = JSON.stringify([seed, roller, purpose]);
      const count = drawn.get(stream) ?? 0;
      drawn.set(stream, count + 1);
      // Reducing 48 bits leaves a bias of under one part in 10^10.
      return (createHash("sha256").update(`${stream}${count}`).digest().readUIntBE(0, 6) % sides) + 1;
    };
}
