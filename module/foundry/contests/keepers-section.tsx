import type { JSX } from "preact";
import type { Policy, Rules } from "../../../schemas/wire/messages.ts";
import { MODULE } from "../basics/settings.ts";
import { inBackground, t } from "../basics/text.ts";
import { Menu } from "../ui/controls.tsx";
import { Section } from "../ui/section.tsx";
import { DraftForm, MANNERS } from "./draft-form.tsx";
import { keepersCard } from "./keepers-card.tsx";
import type { KeepersContests } from "./keepers-contests.ts";
import { everyone, idOf, isInvestigator, selected, targeted } from "./participants.ts";

const [SHOWN, UNFOLDED] = [20, 3];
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
  const manners = contests.book.rules === "brp" ? MANNERS.slice(0, 1) : MANNERS;
  return (
    <DraftForm
      key={[...initial.callers, opponent].map(idOf).join() + manners.length}
      contests={contests}
      initial={initial}
      manners={manners}
    />
  );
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
  return (
    <details>
      <summary>{t("rules")}</summary>
      <Menu label={t("policy")} choices={policies} value={contests.book.worldPolicy} choose={setPolicy} />
      <Menu label={t("rules")} isBare choices={rulesChoices} value={contests.book.rules} choose={setRules} />
      <label class="keyhole-row">
        <input
          type="checkbox"
          checked={offersLuck}
          onChange={() => inBackground(game.settings.set(MODULE, "offersLuck", !offersLuck).then(redraw))}
        />
        {t("offersLuck")}
      </label>
    </details>
  );
}

export function ContestsSection({ contests, redraw, children }: Props): JSX.Element {
  const { contests: known, proposals } = contests.book;
  const ids = [...[...known.keys()].slice(-SHOWN), ...proposals.map(({ id }) => id)].reverse();
  const isSettled = (id: string): boolean => {
    const { step = "", push, askedBy = [], declassified } = known.get(id) ?? {};
    return (
      ["resolved", "refused", "stands"].includes(step) && push !== "asked" && (askedBy.length === 0 || !!declassified)
    );
  };
  const earlier = ids.slice(UNFOLDED).filter(isSettled);
  const cards = (some: readonly string[]): JSX.Element => (
    <ul>
      {some.map((id) => (
        <li key={id} class="keyhole-card">
          {keepersCard(contests, id)}
        </li>
      ))}
    </ul>
  );
  return (
    <Section name="contests">
      <NewContest contests={contests} />
      {children}
      {cards(ids.filter((id) => !earlier.includes(id)))}
      <details hidden={earlier.length === 0}>
        <summary>{t("earlierContests")}</summary>
        {cards(earlier)}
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
