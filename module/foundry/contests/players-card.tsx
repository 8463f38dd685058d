// A contest's card for a player, in chat and in the sidebar.
import type { JSX } from "preact";
import type { ContestCard, Intent } from "../../../schemas/wire/messages.ts";
import { describeCheck } from "../../../schemas/wire/wording.ts";
import { withDice } from "../basics/roll-wording.ts";
import { named, notify, t } from "../basics/text.ts";
import { Button, CONTESTS_ANNOUNCED } from "../ui/controls.tsx";
import { describeOutcome, OutcomeBadge, paragraphs } from "./card-parts.tsx";
import { describeDefence } from "./draft-fields.tsx";
import type { PlayersContests } from "./players-contests.ts";

/** So much at once calls for an INT roll. */
const SHOCK = 5;

export const askForOpenRoll = (contests: PlayersContests, contest: number) => async (): Promise<void> => {
  if (await contests.intend({ kind: "AskOpenRoll", contest })) notify("info", t("asked"));
};

function titleOf({ manner, step, caller, opponent }: ContestCard): string {
  const isBegun = step === "defending" || step === "luck" || step === "resolved";
  if (!isBegun) return t(`manner-${manner}`);
  return t(`title-${manner}`, { caller: caller || t("aShape"), opponent: opponent || t("aShapeWithin") });
}

function Choices({ contests, card }: { contests: PlayersContests; card: ContestCard }): JSX.Element | null {
  const { id: contest, step, defences, offers, push } = card;
  const button = (label: string, intent: Intent): JSX.Element => (
    <Button key={JSON.stringify(intent)} label={label} act={() => contests.intend(intent)} />
  );
  const choose = (label: string, choice: number): JSX.Element =>
    button(label, { kind: "Choose", contest, step, choice });
  const buttons = [
    ...defences.map(({ tactic, name, rating }, index) => choose(describeDefence(tactic, name, rating), index)),
    ...(offers.length > 0 ? [choose(t("keepRoll"), 0)] : []),
    ...offers.map(({ cost, level }, index) =>
      choose(t("spendLuck", { count: cost, level: t(`level-${level}`) }), index + 1),
    ),
    ...(push === "unasked" ? [button(t("askToPush"), { kind: "PushRoll", contest })] : []),
  ];
  return buttons.length === 0 ? null : <div class="keyhole-buttons">{buttons}</div>;
}

function notesOn({ step, offers, opposingTactic, difficulty, isJammed, isOutmatched, push }: ContestCard): string[] {
  return [
    opposingTactic !== "plain" && opposingTactic !== "nothing" && t(`they-${opposingTactic}`),
    difficulty !== "regular" && t("needs", { difficulty: t(`level-${difficulty}`) }),
    isJammed && t("jammed"),
    isOutmatched && t("outmatched"),
    step === "deciding" && t("keeperDecides"),
    step === "defending" && t("chooseDefence"),
    step === "luck" && t(offers.length > 0 ? "luckIsBinding" : "otherChooses"),
    push && push !== "unasked" && t(`ownPush-${push}`),
  ].filter((note) => typeof note === "string");
}

function harmsOn({ harm: { dealt, taken, isMajorWound, sanityLost } }: ContestCard): string[] {
  return [
    dealt !== undefined && t("youDeal", { count: dealt }),
    taken !== undefined && t("youTake", { count: taken }),
    isMajorWound && t("majorWound"),
    sanityLost !== undefined && t("youLoseSanity", { count: sanityLost }),
    (sanityLost ?? 0) >= SHOCK && t("shock"),
  ].filter((note) => typeof note === "string");
}

function Card({ contests, card }: { contests: PlayersContests; card: ContestCard }): JSX.Element {
  const result = contests.resultOf(card);
  const { step, role, manner, using, dice, luckSpent } = card;
  const own = result?.own ?? card.rolled;
  const opened = result?.kind === "OpenContest" ? result : undefined;
  const theirs = opened?.opposition;
  const roll = own && withDice(describeCheck(t, own), dice, luckSpent);
  const others = { name: card.caller || t("aShape"), using: named(result?.skill ?? "") };
  return (
    <>
      <div class="keyhole-row keyhole-heading">
        <OutcomeBadge outcome={result?.outcome} step={step} manner={manner} isTarget={role === "opponent"} />
        <b>{titleOf(card)}</b>
      </div>
      {roll && (
        <p>{role === "onlooker" ? t("side", { ...others, roll }) : t("ownSide", { using: named(using), roll })}</p>
      )}
      {theirs && <p>{t("theyRolled", { check: theirs.roll === 0 ? theirs.target : describeCheck(t, theirs) })}</p>}
      {opened?.downgraded && <p>{t("downgraded", { level: t(`level-${opened.downgraded}`) })}</p>}
      {paragraphs("keyhole-hint", notesOn(card))}
      {paragraphs("keyhole-harm", harmsOn(card))}
      <Choices contests={contests} card={card} />
      {result?.kind === "ClosedContest" && manner !== "sanity" && (manner !== "firearm" || role === "opponent") && (
        <Button label={t("askToOpen")} act={askForOpenRoll(contests, card.id)} />
      )}
    </>
  );
}

/** A line for each of the latest contests, which changes when the contest does. */
export const playersAnnouncements = (contests: PlayersContests): [string, string][] =>
  [...contests.cards].slice(-CONTESTS_ANNOUNCED).map(([id, card]) => {
    const { step, manner, role } = card;
    const result = contests.resultOf(card);
    const outcome = describeOutcome({ outcome: result?.outcome, step, manner, isTarget: role === "opponent" });
    const opened = result?.kind === "OpenContest" ? [t("contestIsOpen")] : [];
    const news = t("contestNews", { title: titleOf(card), outcome });
    return [id, [news, ...opened, ...notesOn(card), ...harmsOn(card)].join(" ")];
  });

/** Null for a contest that the player has been told nothing of. */
export function playersCard(contests: PlayersContests, id: string): JSX.Element | null {
  const card = contests.cards.get(id);
  return card ? <Card contests={contests} card={card} /> : null;
}
