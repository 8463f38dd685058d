// From a keeper's call to contests that are ready to roll. Everything that can be refused is refused here.
import type { Entrant, Manner, StartContest, Tactic } from "../../../schemas/wire/messages.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import { parseFormula } from "../rules/formula.ts";
import type { Contest, Side } from "../truth/contest-state.ts";
import type { Truth } from "../truth/state.ts";
import { roundsLeft } from "./duties.ts";

/** What a caller and an opponent may do in each manner of contest. */
const TACTICS: Record<Manner, readonly [readonly Tactic[], readonly Tactic[]]> = {
  skill: [["plain"], ["plain"]],
  trial: [["plain"], ["plain"]],
  melee: [
    ["plain", "manoeuvre"],
    ["dodge", "fight-back", "manoeuvre", "nothing"],
  ],
  firearm: [["plain"], ["nothing"]],
  sanity: [["plain"], ["nothing"]],
};

const RATING_MAX = 9999;

function checkEntrant({ figure, moves }: Entrant, manner: Manner, index: 0 | 1): void {
  const who = quoted(figure.name);
  const isFight = manner === "melee" || manner === "firearm";
  const mayChoose = manner === "melee" && index === 1 && figure.players.length > 0;
  if (moves.length === 0 || (moves.length > 1 && !mayChoose)) throw new Refusal(`${who} needs exactly one thing to do`);
  for (const { tactic, ability, weapon } of moves) {
    if (!TACTICS[manner][index].includes(tactic) || (tactic === "nothing") !== (ability === undefined))
      throw new Refusal(because("cannotDo", { name: who }));
    if ((ability?.value ?? 0) > RATING_MAX)
      throw new Refusal(because("ratingTooHigh", { name: who, limit: RATING_MAX }));
    if (!isFight || (tactic !== "plain" && tactic !== "fight-back")) continue;
    if (weapon === undefined) throw new Refusal(because("needsWeapon", { name: who }));
    parseFormula(weapon.damage, "badDamage", quoted(weapon.name));
    if (weapon.bonus !== "none") parseFormula(figure.damageBonus, "badBonus", who);
  }
  if (isFight) parseFormula(figure.armour, "badArmour", who);
}

function checkCall(truth: Truth, call: StartContest, ids: readonly string[]): void {
  const { manner, callers, opponent } = call;
  const taken = ids.find((id) => truth.contests.has(id));
  if (taken !== undefined) throw new Refusal(`there already is a contest ${quoted(taken)}`);
  const figures = [...callers, opponent].map(({ figure }) => figure.id);
  if (new Set(figures).size < figures.length) throw new Refusal(because("itself"));
  if (callers.length === 0 || (callers.length > 1 && (manner === "melee" || manner === "firearm")))
    throw new Refusal(because("nobodyTries"));
  const { extended } = CARTRIDGES[truth.rules];
  if (manner !== "skill" && extended === null) throw new Refusal(because("onlySkills"));
  for (const caller of callers) checkEntrant(caller, manner, 0);
  checkEntrant(opponent, manner, 1);
  const { weapon } = callers[0]!.moves[0]!;
  if (manner === "firearm" && roundsLeft(truth, callers[0]!.figure, weapon!) < 1)
    throw new Refusal(because("noRound", { weapon: quoted(weapon!.name) }));
  for (const loss of [call.lossPassed, call.lossFailed]) parseFormula(loss ?? "", "badSanityLoss");
  // A player finds this out by trying. For an NPC the keeper can choose again.
  const isTooSmall = ({ figure, moves }: Entrant, target: Entrant): boolean =>
    figure.players.length === 0 &&
    moves[0]!.tactic === "manoeuvre" &&
    extended!.penaltyDice(figure.build, target.figure.build) === null;
  const small = isTooSmall(callers[0]!, opponent) ? callers[0] : isTooSmall(opponent, callers[0]!) && opponent;
  if (small) throw new Refusal(because("tooSmall", { name: quoted(small.figure.name) }));
}

/** Only the console and a rehearsal call a contest for a token with no actor, and they have no chat to show a card in. */
const hasActor = ({ stages }: Truth, { figure: { stage = "", token = "" } }: Entrant): boolean =>
  stages.get(stage)?.tokens.get(token)?.actor !== null;

/** One for each caller. Throws a Refusal. */
export function contestsOf(truth: Truth, call: StartContest): Contest[] {
  const { contest: group, manner, callers, opponent, toTable } = call;
  const ids = callers.map((_, index) => (index === 0 ? group : `${group}-${index}`));
  checkCall(truth, call, ids);
  const proposer = truth.proposals.find(({ id }) => id === group)?.player;
  const isFelt = manner !== "skill" && manner !== "trial";
  const sideOf = ({ figure, moves, isAware }: Entrant, told: (player: string) => boolean): Side => ({
    figure,
    lineage: figure.marks.map((mark) => truth.lineages.get(mark)).find(Boolean) ?? figure.marks[0] ?? figure.id,
    moves,
    choices: moves,
    audience: figure.players.filter(
      (id) => truth.players.has(id) && (isAware || isFelt || id === proposer) && told(id),
    ),
    thrown: null,
    offers: [],
    bought: null,
  });
  const policy = toTable ? "declassified" : (call.policy ?? truth.policy);
  return callers.map((caller, index): Contest => {
    const first = sideOf(caller, () => true);
    // Whoever plays both gets the caller's side. Whatever costs Sanity takes no part.
    const second = sideOf(opponent, (player) => manner !== "sanity" && !first.audience.includes(player));
    const audience = [...first.audience, ...second.audience];
    return {
      id: ids[index]!,
      group,
      hasCard: hasActor(truth, caller),
      isPosted: index === 0 && proposer !== undefined,
      rules: truth.rules,
      manner,
      step: second.moves.length > 1 ? "defending" : "deciding",
      sides: [first, second],
      difficulty: manner === "firearm" ? call.difficulty : "regular",
      losses: [call.lossPassed ?? "", call.lossFailed ?? ""],
      policy,
      isOutmatched: false,
      result: null,
      downgraded: null,
      openTo: toTable ? "table" : policy === "declassified" ? "participants" : "nobody",
      push: null,
      charged: [],
      askedBy: audience.filter((player) => truth.players.get(player)!.asksOpenRoll),
    };
  });
}
