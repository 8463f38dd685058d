// Sums of dice, as on a weapon or a creature: "1D6+1D4-1".
import { because, type ReasonCode } from "../../../schemas/wire/reasons.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";

/** A plain number is so many dice of one side. A negative count subtracts. */
export type Formula = readonly { readonly count: number; readonly sides: number }[];

const TERM = /([+-]*)(?:(\d{0,3})d([1-9]\d{0,3})|(\d{1,4}))(?=[+-]|$)/gy;

/** Empty text is nothing. Throws a Refusal for anything but a sum. */
export function parseFormula(text: string, refusal: ReasonCode, name = ""): Formula {
  const tidied = text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/[−–]/g, "-");
  const terms = [...tidied.matchAll(TERM)];
  if (terms.map(([whole]) => whole).join("") !== tidied)
    throw new Refusal(because(refusal, { name, text: quoted(text) }));
  return terms.map(([, signs, count, sides, number]) => ({
    count: (-1) ** (signs!.split("-").length - 1) * Number(number ?? (count || 1)),
    sides: Number(sides ?? 1),
  }));
}

export function rollFormula(formula: Formula, die: (sides: number) => number): number {
  let sum = 0;
  for (const { count, sides } of formula) {
    if (sides === 1) sum += count;
    else for (let rolled = 0; rolled < Math.abs(count); rolled++) sum += Math.sign(count) * die(sides);
  }
  return sum;
}

export const mostOf = (formula: Formula): number =>
  formula.reduce((sum, { count, sides }) => sum + (count > 0 ? count * sides : count), 0);
