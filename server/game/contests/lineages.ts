// Figures that have ever shared a mark are one lineage, so a figure with the marks of two unites them.
import { quantities } from "../../../schemas/limits/quantities.ts";
import { inherited } from "./allowances.ts";
import type { ContestBook, Side } from "./state.ts";

function unite(book: ContestBook, from: ReadonlySet<string>, into: string): void {
  const { lineages, contests, minutesToRefill, waivers } = book;
  const heir = (allowance: string): string => inherited(allowance, from, into);
  const pool = (amounts: Map<string, number>, join: (one: number, other: number) => number): void => {
    for (const [allowance, amount] of amounts) {
      if (heir(allowance) === allowance) continue;
      amounts.delete(allowance);
      amounts.set(heir(allowance), join(amounts.get(heir(allowance)) ?? 0, amount));
    }
  };
  // What each has spent adds up, as far as an empty allowance.
  const empty = quantities.closedContestBurst.value * quantities.closedContestRefill.value;
  pool(minutesToRefill, (one, other) => Math.min(one + other, empty));
  pool(waivers, Math.max);
  for (const [mark, lineage] of lineages) if (from.has(lineage)) lineages.set(mark, into);
  const adopted = (side: Side): Side => (from.has(side.lineage) ? { ...side, lineage: into } : side);
  for (const contest of contests.values()) {
    const { id, sides, charged } = contest;
    if (sides.some(({ lineage }) => from.has(lineage)) || charged.some((each) => heir(each) !== each))
      contests.set(id, { ...contest, sides: [adopted(sides[0]), adopted(sides[1])], charged: charged.map(heir) });
  }
}

/** For a side of a contest that is in the book. */
export function noteLineage(book: ContestBook, { figure, lineage }: Side): void {
  const marks = [lineage, ...figure.marks];
  const known = marks.flatMap((mark) => book.lineages.get(mark) ?? []);
  const into = known[0] ?? lineage;
  const others = new Set([lineage, ...known].filter((each) => each !== into));
  if (others.size > 0) unite(book, others, into);
  for (const mark of marks) book.lineages.set(mark, into);
}
