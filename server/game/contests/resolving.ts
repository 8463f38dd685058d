// From dice to an outcome, and what follows from it.
import type { Outcome, Policy, SuccessLevel, TrueHarm } from "../../../schemas/wire/messages.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import { outcomeOf, REVERSED, succeeded, termsOf, type Dice, type Die } from "../rules/d100.ts";
import { parseFormula, rollFormula } from "../rules/formula.ts";
import {
  checkOn,
  isJammed,
  luckSpentBy,
  moveOf,
  otherThan,
  SIDES,
  type Contest,
  type ContestResult,
  type SideIndex,
} from "../truth/contest-state.ts";
import type { TruthEvent } from "../truth/events.ts";
import type { Truth } from "../truth/state.ts";
import { duty } from "./duties.ts";

export interface ContestContext {
  readonly truth: Truth;
  readonly tick: number;
  readonly dice: Dice;
}

const SHARES = { none: 0, half: 0.5, full: 1 };
/** What the wire can carry. */
const HARM_MAX = 65_535;

/** Each audience has its own stream of dice, so a contest that a player does not know of never shifts their rolls. */
export const dieFor = ({ sides }: Contest, index: SideIndex, use: string, dice: Dice): Die =>
  dice(sides[index].figure.id, `${use} ${JSON.stringify(sides.map(({ audience }) => audience))}`);

const outcomeFor = (index: SideIndex, outcome: Outcome): Outcome => (index === 0 ? outcome : REVERSED[outcome]);

function decideOutcome(contest: Contest, dice: Dice): Outcome {
  const { rules, sides, policy, difficulty } = contest;
  const [cartridge, first, second] = [CARTRIDGES[rules], checkOn(sides[0])!, checkOn(sides[1])];
  if (second === undefined)
    return cartridge.extended!.meets(first.level, difficulty) && !isJammed(contest) ? "won" : "lost";
  const rollOffDice = [dieFor(contest, 0, "roll-off", dice), dieFor(contest, 1, "roll-off", dice)] as const;
  return outcomeOf(cartridge, [first, second], rollOffDice, termsOf(policy, moveOf(sides[1]).tactic));
}

export function downgradeOf({ rules, sides }: Contest, outcome: Outcome, policy: Policy): SuccessLevel | null {
  const [winner, loser] = (outcome === "won" ? sides : sides.toReversed()).map(checkOn);
  if (outcome === "tied" || !winner || !loser) return null;
  return CARTRIDGES[rules].downgrade(winner, loser, termsOf(policy, moveOf(sides[1]).tactic));
}

function harmTo(contest: Contest, index: SideIndex, outcome: Outcome, dice: Dice): TrueHarm | null {
  const [victim, striker] = [contest.sides[index], contest.sides[otherThan(index)]];
  const { tactic, weapon } = moveOf(striker);
  if (outcomeFor(index, outcome) !== "lost" || !weapon || (tactic !== "plain" && tactic !== "fight-back")) return null;
  const rules = CARTRIDGES[contest.rules].extended!;
  const share = SHARES[weapon.bonus];
  const blow = {
    damage: parseFormula(weapon.damage, "badDamage"),
    bonus: parseFormula(share > 0 ? striker.figure.damageBonus : "", "badBonus"),
    share,
    impales: weapon.impales,
    level: tactic === "plain" ? checkOn(striker)!.level : null,
    difficulty: contest.difficulty,
  };
  const rolled = Math.min(rules.damageOf(blow, dieFor(contest, otherThan(index), "damage", dice)), HARM_MAX);
  const stopped = rollFormula(parseFormula(victim.figure.armour, "badArmour"), dieFor(contest, index, "armour", dice));
  const armour = Math.max(0, Math.min(stopped, rolled));
  return { rolled, armour, isMajorWound: rules.isMajorWound(rolled - armour, victim.figure.hitPointsMax) };
}

function sanityLostIn(contest: Contest, dice: Dice): number {
  const check = checkOn(contest.sides[0])!;
  const loss = parseFormula(contest.losses[succeeded(check) ? 0 : 1], "badSanityLoss");
  const lost = CARTRIDGES[contest.rules].extended!.sanityLoss(check, loss, dieFor(contest, 0, "sanity", dice));
  return Math.max(0, Math.min(lost, HARM_MAX));
}

function* dutiesOf(contest: Contest): Generator<TruthEvent> {
  const { outcome, harms, sanityLost } = contest.result!;
  if (sanityLost) yield duty(contest, "sanity", contest.sides[0], sanityLost);
  for (const index of SIDES) {
    const [side, harm] = [contest.sides[index], harms[index]];
    if (harm && harm.rolled > harm.armour) yield duty(contest, "damage", side, harm.rolled - harm.armour);
    const item = moveOf(side).ability?.item;
    const isEarned = side.thrown && CARTRIDGES[contest.rules].earnsTick(side.thrown, luckSpentBy(side));
    // A player who is unaware of the roll earns no tick, since every browser would see it.
    if (item && isEarned && side.audience.length > 0 && outcomeFor(index, outcome) === "won")
      yield duty(contest, "tick", side, 0, item);
  }
}

/** It does nothing while a player has yet to choose whether to spend Luck. */
export function* resolveIfReady({ truth, dice }: ContestContext, id: string): Generator<TruthEvent> {
  const contest = truth.contests.get(id)!;
  const { manner, sides, openTo } = contest;
  if (sides.some(({ offers }) => offers.length > 0)) return;
  const policy = openTo === "nobody" ? "net-outcome" : "declassified";
  const outcome = decideOutcome(contest, dice);
  const isFight = manner === "melee" || manner === "firearm";
  const result: ContestResult = {
    outcome,
    policy,
    harms: isFight ? [harmTo(contest, 0, outcome, dice), harmTo(contest, 1, outcome, dice)] : [null, null],
    sanityLost: manner === "sanity" ? sanityLostIn(contest, dice) : null,
  };
  const mayPush =
    manner === "trial" && outcome === "lost" && CARTRIDGES[contest.rules].extended!.mayPush(checkOn(sides[0])!);
  const push = contest.push ?? (mayPush ? "unasked" : null);
  yield { kind: "ContestResolved", contest: id, result, downgraded: downgradeOf(contest, outcome, policy), push };
  if (contest.hasCard) yield* dutiesOf(truth.contests.get(id)!);
}
