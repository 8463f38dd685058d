import type { Check, SuccessLevel } from "../../../schemas/wire/messages.ts";
import { byMargin, succeeded, type Cartridge } from "./d100.ts";

const WORST_TO_BEST: readonly SuccessLevel[] = ["fumble", "failure", "success", "special", "critical"];
const rank = ({ level }: Check): number => WORST_TO_BEST.indexOf(level);

const HIGHEST_SUCCESS = 95;

const bands = (target: number): number[] =>
  [Math.ceil(target / 20), Math.ceil(target / 5), target].map((band) => Math.min(band, HIGHEST_SUCCESS));

/** Basic Roleplaying: Universal Game Engine. */
export const brp: Cartridge = {
  bands,
  level(roll, target) {
    const [critical, special, success] = bands(target) as [number, number, number];
    if (roll >= Math.min(HIGHEST_SUCCESS + Math.max(critical, 1), 100)) return "fumble";
    if (roll <= critical) return "critical";
    if (roll <= special) return "special";
    return roll <= success ? "success" : "failure";
  },
  compare(first, second, _terms, rollOff) {
    if (!succeeded(first) && !succeeded(second)) return "tied";
    return byMargin(rank(first) - rank(second)) ?? byMargin(first.roll - second.roll) ?? rollOff();
  },
  downgrade(winner, loser, { policy }) {
    // It never changes who won, and would give away the loser's level.
    if (policy !== "declassified" || !succeeded(loser) || rank(winner) === rank(loser)) return null;
    return WORST_TO_BEST[rank(winner) - (rank(loser) - WORST_TO_BEST.indexOf("failure"))]!;
  },
  earnsTick: ({ check }) => succeeded(check),
  extraDiceMax: 0,
  extended: null,
  listening: { skill: "Listen", base: 25, plainFrom: 3 },
  sneaking: { skill: "Stealth", base: 10 },
};
