import type { JSX } from "preact";
import type { Policy, Rules } from "../../../schemas/wire/messages.ts";
import { MODULE } from "../basics/settings.ts";
import { t } from "../basics/text.ts";
import { Checkbox, Menu } from "../ui/controls.tsx";
import { Section } from "../ui/section.tsx";
import { CardList, CARDS_SHOWN } from "./card-parts.tsx";
import { DraftForm, MANNERS } from "./draft-form.tsx";
import { keepersCard } from "./keepers-card.tsx";
import type { KeepersContests } from "./keepers-contests.ts";
import { everyone, idOf, isInvestigator, selected, targeted } from "./participants.ts";

const UNFOLDED = 3;
const RULES: readonly Rules[] = ["coc7", "coc7-literal", "brp"];

interface Props {
  readonly contests: KeepersContests;
  readonly redraw: () => void;
  /** Goes under the form for a new contest. */
  readonly children?: JSX.Element;
}

/** It follows the tokens that the keeper selects and targets. */
function NewContest({ contests }: { contests: KeepersContests }): JSX.Element {
  const [chosen, pointedAt, all] = [selected(), targeted(), everyone()];
  const callers = pointedAt.length > 0 && chosen.length > 0 ? chosen : chosen.filter(isInvestigator);
  const caller = callers[0] ?? all.find(isInvestigator) ?? all[0];
  const others = [...pointedAt, ...chosen, ...all].filter(
    ({ actor }) => ![caller, ...callers].some((each) => each?.actor === actor),
  );
  const opponent =
    (pointedAt.length > 0 ? undefined : others.find((participant) => !isInvestigator(participant))) ?? others[0];
  if (!caller || !opponent) return <p class="keyhole-hint">{t("contestsNeedActors")}</p>;
  const initial = { manner: "skill", callers: callers.length > 0 ? callers : [caller], opponent } as const;
  const manners = contests.book.isSkillOnly ? MANNERS.slice(0, 1) : MANNERS;
  const key = [...initial.callers, opponent].map(idOf).join() + manners.length;
  return <DraftForm key={key} contests={contests} initial={initial} manners={manners} />;
}

function Settings({ contests, redraw }: Props): JSX.Element {
  const offersLuck = game.settings.get(MODULE, "offersLuck");
  const policies = [
    ["net-outcome", t("policyClosed")],
    ["declassified", t("policyOpen")],
  ] as const;
  const rulesChoices = RULES.map((rules) => [rules, t(`rules-${rules}`)] as const);
  const setPolicy = (policy: Policy): Promise<unknown> => contests.command({ kind: "SetWorldPolicy", policy });
  const setRules = (rules: Rules): Promise<unknown> => contests.command({ kind: "SetRules", rules });
  const offerLuck = (isOn: boolean): Promise<void> => game.settings.set(MODULE, "offersLuck", isOn).then(redraw);
  return (
    <details>
      <summary>{t("rules")}</summary>
      <Menu label={t("policy")} choices={policies} value={contests.book.worldPolicy} choose={setPolicy} />
      <Menu label={t("rules")} isBare choices={rulesChoices} value={contests.book.rules} choose={setRules} />
      <Checkbox class="keyhole-row" label={t("offersLuck")} isOn={offersLuck} set={offerLuck} />
    </details>
  );
}

export function ContestsSection({ contests, redraw, children }: Props): JSX.Element {
  const { contests: known, proposals } = contests.book;
  const ids = [...[...known.keys()].slice(-CARDS_SHOWN), ...proposals.map(({ id }) => id)].reverse();
  const isSettled = (id: string): boolean => {
    const { step = "", push, askedBy = [], declassified } = known.get(id) ?? {};
    return (
      ["resolved", "refused", "stands"].includes(step) && push !== "asked" && (askedBy.length === 0 || !!declassified)
    );
  };
  const earlier = ids.slice(UNFOLDED).filter(isSettled);
  const cardOf = (id: string): JSX.Element | null => keepersCard(contests, id);
  return (
    <Section name="contests">
      <NewContest contests={contests} />
      {children}
      <CardList ids={ids.filter((id) => !earlier.includes(id))} cardOf={cardOf} />
      <details hidden={earlier.length === 0}>
        <summary>{t("earlierContests")}</summary>
        <CardList ids={earlier} cardOf={cardOf} />
      </details>
      <Settings contests={contests} redraw={redraw} />
    </Section>
  );
}

export const OpenPolicyWarning = ({ contests }: { contests: KeepersContests }): JSX.Element | null =>
  contests.book.worldPolicy === "declassified" ? (
    <p class="keyhole-alert" role="status">
      {t("policyWarning")}
    </p>
  ) : null;
