// A stat block lists only what its author thought of, and anyone has the other skills at their base values.
import type { Ability } from "../../../../schemas/wire/messages.ts";
import { slugOf } from "../../basics/plain-data.ts";
import { t } from "../../basics/text.ts";
import { abilityOf } from "./read-skills.ts";

/** Those that oppose sneaking and talk, as in the system's compendium of skills. */
const BASES = [
  ["charm", 15],
  ["fast-talk", 5],
  ["intimidate", 15],
  ["listen", 20],
  ["persuade", 10],
  ["psychology", 10],
  ["spot-hidden", 25],
  ["stealth", 20],
] as const;

export function baseSkillsBeside(skills: readonly Ability[]): Ability[] {
  const held = skills.flatMap(({ key, name }) => [key, name].map(slugOf));
  return BASES.filter(([key]) => !held.includes(key)).map(([key, value]) => abilityOf(t(`base-${key}`), key, value));
}
