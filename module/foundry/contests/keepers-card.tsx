// A contest's card for a keeper, in chat and in the sidebar.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Exposure, Proposal, Ruling, TrueContest, TrueSide } from "../../../schemas/wire/messages.ts";
import { describeCheck } from "../../../schemas/wire/wording.ts";
import { withDice } from "../basics/roll-wording.ts";
import { inBackground, named, t } from "../basics/text.ts";
import { gameSystem } from "../systems/current.ts";
import { Button, CONTESTS_ANNOUNCED } from "../ui/controls.tsx";
import { describeOutcome, OutcomeBadge, paragraphs } from "./card-parts.tsx";
import { describeDefence, Select } from "./draft-fields.tsx";
import { choicesOf, DraftForm } from "./draft-form.tsx";
import { findAbility, isBySkill, MANOEUVRE } from "./draft.ts";
import type { KeepersContests } from "./keepers-contests.ts";
import { everyone, idOf, isInvestigator, participantNamed, participantOfActor } from "./participants.ts";

const AT_THE_BOUND = ["stand", "refuse", "grant-one", "grant-tonight"] as const;

const namesOf = (ids: readonly string[]): string[] => ids.flatMap((each) => game.users.get(each)?.name ?? []);

const describeProposal = ({ manner, player, actor }: Proposal): string =>
  t(`proposes-${manner}`, { player: namesOf([player]), name: game.actors.get(actor)?.name ?? "" });

function rulingButton(
  { command }: KeepersContests,
  contest: string,
  label: string,
  ruling: Ruling,
  choice = 0,
): JSX.Element {
  const act = (): Promise<unknown> => command({ kind: "RuleOn", contest, ruling, choice });
  return <Button key={`${ruling} ${choice}`} label={label} act={act} />;
}

function ProposalCard({ contests, proposal }: { contests: KeepersContests; proposal: Proposal }): JSX.Element {
  const { id, manner, dice, isManoeuvre } = proposal;
  const actor = game.actors.get(proposal.actor);
  const caller = actor && participantOfActor(actor);
  const [chosen, setChosen] = useState<string>();
  const others = everyone().filter((participant) => participant.actor !== actor);
  // An attack hurts, so its target is never guessed.
  const opponent =
    participantNamed(proposal.stage, proposal.token) ??
    others.find((participant) =>
      isBySkill(manner) && chosen === undefined ? !isInvestigator(participant) : idOf(participant) === chosen,
    );
  const refuse = rulingButton(contests, id, t("refuse"), "refuse");
  return (
    <>
      <p>
        <b>{describeProposal(proposal)}</b>
      </p>
      {caller && opponent ? (
        <DraftForm
          contests={contests}
          manners={isBySkill(manner) ? ["skill", "trial"] : [manner]}
          initial={{
            id,
            manner:
              isBySkill(manner) &&
              gameSystem().rolls.isSocial(findAbility(caller, proposal.using)) &&
              !isInvestigator(opponent)
                ? "trial"
                : manner,
            callers: [caller],
            opponent,
            using: isManoeuvre ? MANOEUVRE : proposal.using,
            dice: dice === 0 ? undefined : Math.max(-2, Math.min(dice, 2)),
          }}
        >
          {refuse}
        </DraftForm>
      ) : (
        <div class="keyhole-row" onChange={({ target }) => setChosen((target as HTMLSelectElement).value)}>
          {caller && <Select name="opponent" label={t("opponent")} value={undefined} choices={choicesOf(others)} />}
          {refuse}
        </div>
      )}
    </>
  );
}

function SideLines({ side }: { side: TrueSide }): JSX.Element {
  const { name, tactic, skill, weapon, rating, check, dice, luckSpent, harm, sanityLost } = side;
  const using = named(weapon || skill);
  const isTactical = tactic === "fight-back" || tactic === "manoeuvre";
  const values = {
    name,
    using,
    tactic: t(`tactic-${tactic}`),
    roll: withDice(check ? describeCheck(t, check) : String(rating), dice, luckSpent),
  };
  return (
    <>
      <p>{check || skill ? t(isTactical ? "sideWithTactic" : "side", values) : name}</p>
      {harm && (
        <p class="keyhole-harm">
          {t(harm.armour > 0 ? "takesThroughArmour" : "takes", {
            name,
            count: harm.rolled - harm.armour,
            rolled: harm.rolled,
            armour: harm.armour,
          })}
          {harm.isMajorWound && ` ${t("majorWound")}`}
        </p>
      )}
      {sanityLost !== undefined && <p class="keyhole-harm">{t("losesSanity", { name, count: sanityLost })}</p>}
    </>
  );
}

const describeExposure = ({ skill }: TrueSide, { contests, left, bits, low, high }: Exposure): string =>
  t(low === high ? "exposureExact" : "exposure", {
    skill: named(skill),
    contests,
    left,
    bits: Math.round(bits * 10) / 10,
    low,
    high,
  });

function Rulings({ contests, contest }: { contests: KeepersContests; contest: TrueContest }): JSX.Element | null {
  const { id, step, push, opponent } = contest;
  const rule = rulingButton.bind(null, contests, id);
  const question = (words: string, ...buttons: JSX.Element[]): JSX.Element => (
    <>
      <p class="keyhole-problem">{words}</p>
      <div class="keyhole-buttons">{buttons}</div>
    </>
  );
  if (step === "deciding") {
    const open = (): Promise<unknown> => contests.command({ kind: "Declassify", contest: id, toTable: false });
    const rulings = AT_THE_BOUND.map((ruling) => rule(t(`ruling-${ruling}`), ruling));
    return question(t("atTheBound"), <Button label={t("rollOpen")} act={open} />, ...rulings);
  }
  if (step === "luck") return question(t("choosingLuck"), rule(t("goOn"), "go-on"));
  if (push === "asked")
    return question(t("asksToPushRoll"), rule(t("allowPush"), "allow-push"), rule(t("refusePush"), "refuse-push"));
  if (step !== "defending") return null;
  return (
    <details>
      <summary>{t("choosingDefence", { name: opponent.name })}</summary>
      <div class="keyhole-buttons">
        {opponent.defences.map(({ tactic, name, rating }, index) =>
          rule(describeDefence(tactic, name, rating), "go-on", index),
        )}
        {rule(t("ruling-refuse"), "refuse")}
      </div>
    </details>
  );
}

function ContestCard({ contests, contest }: { contests: KeepersContests; contest: TrueContest }): JSX.Element {
  const { id, manner, step, caller, opponent, outcome, declassified, toTable, askedBy, downgraded, difficulty } =
    contest;
  const audience = namesOf([...caller.audience, ...opponent.audience]);
  const declassify = (all: boolean): Promise<unknown> =>
    contests.command({ kind: "Declassify", contest: id, toTable: all });
  const exposures = [opponent, caller].flatMap((side) => {
    const exposure = side.audience.length === 0 ? contests.book.exposures.get(side.allowance ?? "") : undefined;
    return exposure ? describeExposure(side, exposure) : [];
  });
  return (
    <>
      <div class="keyhole-row keyhole-heading">
        <OutcomeBadge outcome={outcome} step={step} manner={manner} />
        <b>{t(`manner-${manner}`)}</b>
        {/* What has been told cannot be taken back. */}
        {step !== "refused" && step !== "stands" && (
          <label>
            <input
              type="checkbox"
              role="switch"
              checked={declassified}
              disabled={declassified}
              onChange={() => inBackground(declassify(false))}
            />{" "}
            {t("declassify")}
          </label>
        )}
      </div>
      <SideLines side={caller} />
      <SideLines side={opponent} />
      {difficulty !== "regular" && <p>{t("needs", { difficulty: t(`level-${difficulty}`) })}</p>}
      {downgraded && <p>{t("downgraded", { level: t(`level-${downgraded}`) })}</p>}
      {contest.isJammed && <p class="keyhole-harm">{t("jammed")}</p>}
      {contest.isOutmatched && step === "refused" && <p>{t("outmatched")}</p>}
      {contest.push === "granted" && <p>{t("pushed")}</p>}
      <Rulings contests={contests} contest={contest} />
      {step === "resolved" && (
        <p class="keyhole-hint">
          {t(toTable ? "knownToAll" : audience.length > 0 ? "knownTo" : "knownToNobody", { names: audience })}
        </p>
      )}
      {paragraphs("keyhole-hint", exposures)}
      {declassified && !toTable && step === "resolved" && (
        <Button label={t("showTable")} act={() => declassify(true)} />
      )}
      {askedBy.length > 0 && !declassified && (
        <p class="keyhole-problem">{t("askedBy", { names: namesOf(askedBy) })}</p>
      )}
    </>
  );
}

function newsOf({ manner, step, outcome, caller, opponent, push, askedBy }: TrueContest): string {
  const title = t(`title-${manner}`, { caller: caller.name, opponent: opponent.name });
  const sentences = [t("contestNews", { title, outcome: describeOutcome({ outcome, step, manner }) })];
  if (push === "asked") sentences.push(t("asksToPushRoll"));
  if (askedBy.length > 0) sentences.push(t("askedBy", { names: namesOf(askedBy) }));
  return sentences.join(" ");
}

/** A line for each of the latest contests, which changes when the contest does. */
export const keepersAnnouncements = ({ book }: KeepersContests): (readonly [string, string])[] => [
  ...[...book.contests].slice(-CONTESTS_ANNOUNCED).map(([id, contest]) => [id, newsOf(contest)] as const),
  ...book.proposals.map((proposal) => [proposal.id, describeProposal(proposal)] as const),
];

/** Null for one that the authority has not sent. */
export function keepersCard(contests: KeepersContests, id: string): JSX.Element | null {
  const [contest, proposal] = [contests.book.contests.get(id), contests.book.proposals.find((each) => each.id === id)];
  if (contest) return <ContestCard contests={contests} contest={contest} />;
  return proposal ? <ProposalCard contests={contests} proposal={proposal} /> : null;
}
