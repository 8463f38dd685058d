import type { Check, Difficulty, SuccessLevel } from "../../../schemas/wire/messages.ts";
import { byMargin, succeeded, type Cartridge, type ExtendedRules } from "./d100.ts";
import { mostOf, rollFormula } from "./formula.ts";

const WORST_TO_BEST: readonly SuccessLevel[] = ["fumble", "failure", "regular", "hard", "extreme", "critical"];
const rank = ({ level }: Check): number => WORST_TO_BEST.indexOf(level);
const meets = (level: SuccessLevel, difficulty: Difficulty): boolean =>
  WORST_TO_BEST.indexOf(level) >= WORST_TO_BEST.indexOf(difficulty);

/** Where only an Extreme success hits at all, it takes a Critical to do more. */
const raisesDamage = (level: SuccessLevel, difficulty: Difficulty): boolean =>
  meets(level, difficulty === "extreme" ? "critical" : "extreme");

const bands = (target: number): [number, number, number] => [Math.floor(target / 5), Math.floor(target / 2), target];

const extended: ExtendedRules = {
  difficultyAgainst: (rating) =>
    (["regular", "hard", "extreme"] as const)[Number(rating >= 50) + Number(rating >= 90)]!,
  meets,
  raisesDamage,
  penaltyDice: (build, targetsBuild) => (targetsBuild - build >= 3 ? null : Math.max(0, targetsBuild - build)),
  damageOf({ damage, bonus, share, impales, level, difficulty }, die) {
    const isIncreased = level !== null && raisesDamage(level, difficulty);
    const total = isIncreased
      ? mostOf(damage) + Math.trunc(share * mostOf(bonus)) + (impales ? rollFormula(damage, die) : 0)
      : rollFormula(damage, die) + (share > 0 ? Math.trunc(share * rollFormula(bonus, die)) : 0);
    return Math.max(0, total);
  },
  isMajorWound: (damage, hitPointsMax) => hitPointsMax > 0 && 2 * damage >= hitPointsMax,
  takesExtraDice: (manner) => manner !== "sanity",
  luckPool: "Luck",
  rollsForLuck({ level, bands, roll }, manner, isPushed) {
    if (level === "fumble" || manner === "sanity" || isPushed) return [];
    // 01 cannot be bought.
    return [...new Set(bands)].filter((band) => band > 1 && band < roll).reverse();
  },
  mayPush: ({ level }) => level !== "fumble",
  sanityLoss: ({ level }, loss, die) => (level === "fumble" ? mostOf(loss) : rollFormula(loss, die)),
};

/** Call of Cthulhu, 7th edition. */
export const coc7: Cartridge = {
  bands,
  level(roll, target, difficulty = "regular") {
    const [extreme, hard, regular] = bands(target);
    if (roll === 1) return "critical";
    if (roll >= ({ critical: 1, extreme, hard, regular }[difficulty] < 50 ? 96 : 100)) return "fumble";
    if (roll <= extreme) return "extreme";
    if (roll <= hard) return "hard";
    return roll <= regular ? "regular" : "failure";
  },
  compare(first, second, { defence }, rollOff) {
    if (!succeeded(first) && !succeeded(second)) return "tied";
    const byLevel = byMargin(rank(first) - rank(second));
    if (defence !== "plain") return byLevel ?? (defence === "dodge" ? "lost" : "won");
    return byLevel ?? byMargin(first.target - second.target) ?? rollOff();
  },
  downgrade: () => null,
  earnsTick: ({ check, dice }, luckSpent) => succeeded(check) && dice <= 0 && luckSpent === 0,
  extraDiceMax: 2,
  extended,
  listening: { skill: "Listen", base: 20, plainFrom: 3 },
  sneaking: { skill: "Stealth", base: 20 },
};

/** The reading in which two failures at skills are a draw like any other. */
export const coc7Literal: Cartridge = {
  ...coc7,
  compare: (first, second, terms, rollOff) =>
    terms.defence === "plain"
      ? (byMargin(rank(first) - rank(second)) ?? byMargin(first.target - second.target) ?? rollOff())
      : coc7.compare(first, second, terms, rollOff),
};
