// Each player's share of a contest. It is built for one player at a time, from nothing.
import type { Figure, Harm, Role } from "../../../schemas/wire/messages.ts";
import { same } from "../../basics/same.ts";
import type { KnowledgeEvent } from "../knowledge/events.ts";
import type { Card, ContestShare, PlayerKnowledge } from "../knowledge/player.ts";
import type { Knowledge } from "../knowledge/state.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import { REVERSED } from "../rules/d100.ts";
import {
  checkOn,
  defencesOf,
  isJammed,
  luckSpentBy,
  moveOf,
  otherThan,
  type Contest,
  type Side,
  type SideIndex,
} from "../truth/contest-state.ts";
import type { TruthEvent } from "../truth/events.ts";
import type { Truth } from "../truth/state.ts";

interface Recipient {
  readonly player: string;
  readonly role: Role;
  /** An onlooker is shown the caller's. */
  readonly side: SideIndex;
}

function recipientsOf({ players }: Truth, { sides, openTo, step, manner }: Contest): Recipient[] {
  const isForAll = openTo === "table" && step === "resolved";
  return [...players.keys()].flatMap((player): Recipient[] => {
    const isOn = ({ audience, figure }: Side): boolean =>
      audience.includes(player) || (isForAll && figure.players.includes(player));
    if (isOn(sides[0])) return [{ player, role: "caller", side: 0 }];
    if (isOn(sides[1]) && manner !== "sanity") return [{ player, role: "opponent", side: 1 }];
    return isForAll ? [{ player, role: "onlooker", side: 0 }] : [];
  });
}

const blankCard = (card: string, manner: Card["manner"], step: Card["step"], role: Role): Card => ({
  card,
  manner,
  step,
  role,
  caller: "",
  opponent: "",
  using: "",
  tactic: "plain",
  opposingTactic: "plain",
  difficulty: "regular",
  isOutmatched: false,
  defences: [],
  dice: 0,
  tens: [],
  offers: [],
  luckSpent: 0,
  isJammed: false,
  harm: { isMajorWound: false },
});

function harmFor({ result }: Contest, side: SideIndex): Harm {
  const [suffered, dealt] = [result?.harms[side], result?.harms[otherThan(side)]];
  return {
    dealt: dealt?.rolled,
    taken: suffered ? suffered.rolled - suffered.armour : undefined,
    isMajorWound: suffered?.isMajorWound ?? false,
    sanityLost: result?.sanityLost ?? undefined,
  };
}

/** Empty for "a shape". An NPC on a stage is named only in sight, or a card would tell it from one that looks the same. */
function nameFor(known: PlayerKnowledge, { publicName, players, stage, token = "" }: Figure): string {
  if (stage === undefined || players.length > 0) return publicName;
  const there = known.stages.get(stage);
  const alias = there?.tokenAliases.get(token);
  return (there?.inSight.some(({ id }) => id === alias) && there.attributes.get(alias!)?.value.name) || "";
}

type Names = Pick<Card, "caller" | "opponent">;

/** A rolled card keeps its names, so that opening it later tells nothing of what has happened since. */
function namesFor(known: PlayerKnowledge, { id, manner, sides }: Contest): Names {
  const { step, caller = "", opponent = "" } = known.cards.get(id) ?? {};
  if (step === "luck" || step === "resolved") return { caller, opponent };
  return {
    caller: nameFor(known, sides[0].figure),
    opponent: manner === "sanity" ? "" : nameFor(known, sides[1].figure),
  };
}

function cardFor(contest: Contest, { role, side }: Recipient, names: Names): Card {
  const { id, manner, step, sides, isOutmatched } = contest;
  const blank = blankCard(id, manner, step, role);
  const [own, other] = [sides[side], sides[otherThan(side)]];
  const isDrawn = step === "luck" || step === "resolved";
  const isDefending = step === "defending" && side === 1;
  const isTheirManoeuvre = side === 0 ? step === "refused" : !isDrawn;
  // A contest that waits for an allowance looks like a proposal that the keeper has not answered.
  if (!isDrawn && !isDefending)
    return { ...blank, step: step === "defending" ? "deciding" : step, isOutmatched: isOutmatched && isTheirManoeuvre };
  const named = {
    ...blank,
    ...names,
    tactic: moveOf(own).tactic,
    opposingTactic: moveOf(other).tactic,
    difficulty: contest.difficulty,
  };
  if (role === "onlooker") return named;
  const { ability, weapon } = moveOf(own);
  return {
    ...named,
    using: weapon?.name ?? ability?.name ?? "",
    isOutmatched: isOutmatched && isDefending,
    defences: defencesOf(own),
    rolled: own.thrown?.check,
    dice: own.thrown?.dice ?? 0,
    tens: own.thrown?.tens ?? [],
    offers: own.offers.map(({ roll, level }) => ({ cost: own.thrown!.check.roll - roll, level })),
    luckSpent: luckSpentBy(own),
    isJammed: side === 0 && isJammed(contest),
    push: side === 0 ? (contest.push ?? undefined) : undefined,
    harm: harmFor(contest, side),
  };
}

function shareFor(contest: Contest, { side }: Recipient): ContestShare {
  const { sides, result, openTo, manner, rules } = contest;
  const [own, other] = [sides[side], sides[otherThan(side)]];
  const share = {
    skill: moveOf(own).ability?.name ?? "",
    outcome: side === 0 ? result!.outcome : REVERSED[result!.outcome],
    own: checkOn(own),
  };
  if (openTo === "nobody") return { ...share, opened: null };
  const target = moveOf(other).ability?.value ?? 0;
  const unrolled =
    manner === "trial"
      ? ({ roll: 0, target, bands: CARTRIDGES[rules].bands(target), level: "regular" } as const)
      : undefined;
  return { ...share, opened: { opposition: checkOn(other) ?? unrolled, downgraded: contest.downgraded ?? undefined } };
}

/** A result is told once, and again only when it changes: by a push, or by being opened. */
export function* learnOfContest(truth: Truth, { players }: Knowledge, event: TruthEvent): Generator<KnowledgeEvent> {
  if (event.kind === "ContestProposed" || event.kind === "ProposalRefused") {
    const { id, manner, player } = event.proposal;
    const card = blankCard(id, manner, event.kind === "ContestProposed" ? "deciding" : "refused", "caller");
    return yield { kind: "CardShown", player, contest: id, card };
  }
  const named = "contest" in event ? event.contest : null;
  const contest = named === null ? undefined : truth.contests.get(typeof named === "string" ? named : named.id);
  if (contest === undefined) return;
  const { id, hasCard, step } = contest;
  for (const recipient of recipientsOf(truth, contest)) {
    const { player } = recipient;
    const known = players.get(player)!;
    const { cards, lastShares } = known;
    const share = step === "resolved" ? shareFor(contest, recipient) : null;
    if (share && !same(share, lastShares.get(id))) yield { kind: "ContestTold", player, contest: id, share };
    const card = hasCard ? cardFor(contest, recipient, namesFor(known, contest)) : null;
    // A player is not told of a contest that the keeper called, while it waits for an allowance or if it is refused then.
    const isBegun = cards.has(id) || (step !== "deciding" && (step !== "refused" || card?.isOutmatched));
    if (card && isBegun && !same(card, cards.get(id))) yield { kind: "CardShown", player, contest: id, card };
  }
}
