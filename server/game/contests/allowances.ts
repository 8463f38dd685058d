// An allowance belongs to one rating of one lineage, and never to a player, a token or a kind of contest.
import { quantities } from "../../../schemas/limits/quantities.ts";
import { skillKey } from "../rules/ratings.ts";
import type { Charge } from "./events.ts";
import { moveOf, otherThan, SIDES, type Contest, type ContestBook, type Side, type SideIndex } from "./state.ts";

const allowanceOf = ({ lineage }: Side, key: string): string => JSON.stringify([lineage, skillKey(key)]);

/** What an allowance becomes when the lineages `from` join `into`. */
export function inherited(allowance: string, from: ReadonlySet<string>, into: string): string {
  const [lineage, key] = JSON.parse(allowance) as [string, string];
  return from.has(lineage) ? JSON.stringify([into, key]) : allowance;
}

export const buildAllowanceOf = (side: Side): string => allowanceOf(side, "build");

/** Undefined unless a player on the other side gets evidence of this side's rating. */
export function ratingAllowanceOf({ manner, sides }: Contest, index: SideIndex): string | undefined {
  const { ability } = moveOf(sides[index]);
  const isTried = manner !== "sanity" && ability !== undefined && sides[otherThan(index)].audience.length > 0;
  return isTried ? allowanceOf(sides[index], ability.key) : undefined;
}

export function allowancesOf(group: readonly Contest[]): string[] {
  const exposed = group.flatMap((contest) =>
    SIDES.flatMap((index) => {
      const other = contest.sides[otherThan(index)];
      const isSizedUp = moveOf(other).tactic === "manoeuvre" && other.audience.length > 0;
      return [ratingAllowanceOf(contest, index) ?? [], isSizedUp ? buildAllowanceOf(contest.sides[index]) : []].flat();
    }),
  );
  return [...new Set(exposed)];
}

export function contestsLeft({ minutesToRefill }: ContestBook, allowance: string): number {
  const { closedContestBurst: burst, closedContestRefill: refill } = quantities;
  return Math.max(0, burst.value - Math.ceil((minutesToRefill.get(allowance) ?? 0) / refill.value));
}

export const FREE: Charge = { allowances: [], actionOf: null };

/** What a group's dice would cost. Null at the bound. */
export function chargeFor(book: ContestBook, group: readonly Contest[], tick: number): Charge | null {
  const allowances = allowancesOf(group.filter(({ policy }) => policy === "net-outcome")).filter(
    (allowance) => tick >= (book.waivers.get(allowance) ?? 0),
  );
  if (allowances.length === 0) return FREE;
  const actor = group[0]!.sides[0].figure.id;
  if ((book.actions.get(actor) ?? 0) > 0) return { allowances: [], actionOf: actor };
  return allowances.every((allowance) => contestsLeft(book, allowance) > 0) ? { allowances, actionOf: null } : null;
}
