// From a contest that is ready to its dice, and the choices that a player makes before and after them.
import { CUES } from "../../../schemas/wire/cues.ts";
import type { Check, Difficulty, SuccessLevel } from "../../../schemas/wire/messages.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import { checkOf, throwDice, type Dice, type Throw } from "../rules/d100.ts";
import { squares } from "../scene/model.ts";
import { buildAllowanceOf, chargeFor, type Charge } from "../truth/allowances.ts";
import {
  groupOf,
  isJammed,
  luckSpentBy,
  moveOf,
  otherThan,
  SIDES,
  type Contest,
  type Side,
  type SideIndex,
} from "../truth/contest-state.ts";
import type { TruthEvent } from "../truth/events.ts";
import { sceneOfStage, type Truth } from "../truth/state.ts";
import { duty, luckLeft, post } from "./duties.ts";
import { dieFor, resolveIfReady, type ContestContext } from "./resolving.ts";

const isManoeuvring = (side: Side): boolean => moveOf(side).tactic === "manoeuvre";

/** Null where a manoeuvre is impossible. */
function penaltyOf({ rules, sides }: Contest, index: SideIndex): number | null {
  const [side, target] = [sides[index], sides[otherThan(index)]];
  return isManoeuvring(side) ? CARTRIDGES[rules].extended!.penaltyDice(side.figure.build, target.figure.build) : 0;
}

function throwOf(contest: Contest, index: SideIndex, difficulty: Difficulty, dice: Dice): Throw | null {
  const { ability } = moveOf(contest.sides[index]);
  if (ability === undefined || (contest.manner === "trial" && index === 1)) return null;
  const cartridge = CARTRIDGES[contest.rules];
  const extra =
    cartridge.extended?.takesExtraDice(contest.manner) === false ? 0 : ability.dice - penaltyOf(contest, index)!;
  return throwDice(cartridge, ability.value, extra, dieFor(contest, index, "contest", dice), difficulty);
}

/** Offers follow from the side's own bands and whether anyone rolls against it. More would tell the other's level. */
function offersFor(
  truth: Truth,
  contest: Contest,
  index: SideIndex,
  thrown: Throw | null,
  difficulty: Difficulty,
): Check[] {
  const { rules, manner, sides, push } = contest;
  const [cartridge, { figure, audience }] = [CARTRIDGES[rules], sides[index]];
  const { extended } = cartridge;
  if (!thrown || !extended || audience.length === 0) return [];
  const { roll, target, level } = thrown.check;
  if (isJammed({ ...contest, sides: [{ ...sides[0], thrown }, sides[1]] })) return [];
  const offers = extended
    .rollsForLuck(thrown.check, manner, push === "granted")
    .filter((better) => roll - better <= luckLeft(truth, contest, figure))
    .map((better) => checkOf(cartridge, better, target, difficulty))
    .filter((check) => extended.meets(check.level, difficulty));
  if (manner !== "trial" && moveOf(sides[otherThan(index)]).ability !== undefined) return offers;
  // With no roll to beat, a level is worth buying only if it succeeds at last, or does more damage.
  const isBlow = manner !== "trial" && !isManoeuvring(sides[index]);
  const worth = (each: SuccessLevel): number =>
    Number(extended.meets(each, difficulty)) + Number(isBlow && extended.raisesDamage(each, difficulty));
  return offers.filter((check, at) => worth(check.level) > worth(offers[at - 1]?.level ?? level));
}

function* fire({ stages }: Truth, contest: Contest): Generator<TruthEvent> {
  const [caller] = contest.sides;
  if (isJammed(contest)) return;
  yield duty(contest, "fire", caller, 1, moveOf(caller).weapon!.item);
  const stage = stages.get(caller.figure.stage ?? "");
  const token = stage?.tokens.get(caller.figure.token ?? "");
  if (!stage || !token || !moveOf(caller).weapon!.isLoud) return;
  const { id, level, at } = token;
  const radius = squares(sceneOfStage(stage), CUES.gunshot);
  yield { kind: "SoundMade", stage: stage.id, token: id, cue: "gunshot", level, at, radius, byKeeper: false };
}

/** `opposition` is that side's one throw, for a group. */
export function* draw(context: ContestContext, contest: Contest, opposition: Throw | null): Generator<TruthEvent> {
  const { truth, dice } = context;
  const { id, manner, rules, sides } = contest;
  const difficulty =
    manner === "trial"
      ? CARTRIDGES[rules].extended!.difficultyAgainst(moveOf(sides[1]).ability!.value)
      : contest.difficulty;
  // One throw cannot be bought up for some of a group.
  const isShared = groupOf(truth, contest).length > 1;
  const thrown = throwOf(contest, 0, difficulty, dice);
  const draws = [
    { thrown, offers: offersFor(truth, contest, 0, thrown, difficulty) },
    { thrown: opposition, offers: isShared ? [] : offersFor(truth, contest, 1, opposition, "regular") },
  ] as const;
  yield { kind: "DiceDrawn", contest: id, difficulty, draws };
  if (manner === "firearm") yield* fire(truth, truth.contests.get(id)!);
  yield* resolveIfReady(context, id);
}

/** A defender who learns that their manoeuvre is impossible pays only for the attacker's Build, and chooses again. */
function* withdrawManoeuvre({ id, sides }: Contest, charge: Charge): Generator<TruthEvent> {
  const allowances = charge.allowances.filter((allowance) => allowance === buildAllowanceOf(sides[0]));
  if (allowances.length > 0) yield { kind: "ContestCharged", contest: id, charge: { allowances, actionOf: null } };
  const others = sides[1].choices.filter(({ tactic }) => tactic !== "manoeuvre");
  const moves = others.length > 0 ? others : [{ tactic: "nothing" } as const];
  yield { kind: "DefencesNarrowed", contest: id, moves, isOutmatched: true };
}

/** It draws no die if an allowance is spent, unless the keeper has `granted` more. */
export function* drawIfAllowed(context: ContestContext, id: string, granted?: Charge): Generator<TruthEvent> {
  const { truth, tick, dice } = context;
  const group = groupOf(truth, truth.contests.get(id)!).filter(({ step }) => step === "deciding");
  const [first] = group;
  const charge = first && (granted ?? chargeFor(truth, group, tick));
  if (!first || !charge) return;
  // This comes after the allowance, or not having to wait would tell that the manoeuvre is impossible.
  if (penaltyOf(first, 1) === null) {
    yield* withdrawManoeuvre(first, charge);
    return yield* drawIfAllowed(context, id, granted);
  }
  if (charge.allowances.length > 0 || charge.actionOf !== null)
    yield { kind: "ContestCharged", contest: first.id, charge };
  for (const contest of group) yield* post(truth, contest.id);
  if (penaltyOf(first, 0) === null)
    return yield { kind: "ContestEnded", contest: first.id, step: "refused", isOutmatched: true };
  const opposition = throwOf(first, 1, "regular", dice);
  for (const contest of group) yield* draw(context, truth.contests.get(contest.id)!, opposition);
}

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
