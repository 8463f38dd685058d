// What a player chooses in a contest, or the keeper for them. Each event must be applied before the next is asked for.
import type { Check } from "../../../schemas/wire/messages.ts";
import type { TruthEvent } from "../truth/events.ts";
import { drawIfAllowed } from "./drawing.ts";
import { duty } from "./duties.ts";
import { resolveIfReady, type ContestContext } from "./resolving.ts";
import { luckSpentBy, SIDES, type Contest, type SideIndex } from "../truth/contest-state.ts";

/** No die has been drawn yet, so the choice is made blind. */
export function* chooseDefence(context: ContestContext, contest: Contest, choice: number): Generator<TruthEvent> {
  const { id, sides } = contest;
  yield { kind: "DefencesNarrowed", contest: id, moves: [sides[1].moves[choice]!], isOutmatched: false };
  yield* drawIfAllowed(context, id);
}

/** After a spend, other open contests offer only what is left, and one with nothing to offer goes on. */
function* withdrawOffers(context: ContestContext): Generator<TruthEvent> {
  for (const { id, sides } of [...context.truth.contests.values()].filter(({ step }) => step === "luck")) {
    for (const index of SIDES) {
      const side = sides[index];
      const offers = side.offers.filter((bought) => luckSpentBy({ ...side, bought }) <= side.figure.luck);
      if (offers.length === side.offers.length) continue;
      yield { kind: "OffersNarrowed", contest: id, side: index, offers };
      yield* resolveIfReady(context, id);
    }
  }
}

export function* chooseLuck(
  context: ContestContext,
  id: string,
  side: SideIndex,
  bought: Check | null,
): Generator<TruthEvent> {
  yield { kind: "LuckChosen", contest: id, side, bought };
  const contest = context.truth.contests.get(id)!;
  if (bought) yield duty(contest, "luck", contest.sides[side], luckSpentBy(contest.sides[side]));
  yield* resolveIfReady(context, id);
  if (bought) yield* withdrawOffers(context);
}
