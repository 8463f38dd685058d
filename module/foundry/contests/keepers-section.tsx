import type { JSX } from "preact";
import type { Policy, Rules } from "../../../schemas/wire/messages.ts";
import { MODULE } from "../basics/settings.ts";
import { fromEnglish, inBackground, t } from "../basics/text.ts";
import { UntrackedRound } from "../combat/keepers-section.tsx";
import type { Keeper } from "../keeper/keeper.ts";
import { describeSheetValue } from "../keeper/play/sheet-values.ts";
import { Button } from "../ui/controls.tsx";
import { Section } from "../ui/section.tsx";
import { DraftForm, MANNERS } from "./draft-form.tsx";
import { keepersCard } from "./keepers-card.tsx";
import { everyone, idOf, isInvestigator, selected, targeted } from "./participants.ts";

const [SHOWN, UNFOLDED] = [20, 3];
const RULES: readonly Rules[] = ["coc7", "coc7-literal", "brp"];

export function Alterations({ keeper }: { keeper: Keeper }): JSX.Element | null {
  const alterations = keeper.news.latest("Alterations")?.alterations ?? [];
  return alterations.length === 0 ? null : (
    <div class="keyhole-alert" role="alert">
      <p>{t("altered")}</p>
      {alterations.map(({ name, label, from, to }) => (
        <p>
          {t("alteration", {
            name,
            label: fromEnglish(label, "sheetValue"),
            from: describeSheetValue(from),
            to: describeSheetValue(to),
          })}
        </p>
      ))}
      <Button label={t("dismiss")} act={() => keeper.command({ kind: "DismissAlterations" })} />
    </div>
  );
}

/** It follows the tokens that the keeper selects and targets. */
function NewContest({ keeper }: { keeper: Keeper }): JSX.Element {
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
  const manners = keeper.table.rules === "brp" ? MANNERS.slice(0, 1) : MANNERS;
  return (
    <DraftForm
      key={[...initial.callers, opponent].map(idOf).join() + manners.length}
      keeper={keeper}
      initial={initial}
      manners={manners}
    />
  );
}

function Settings({ keeper }: { keeper: Keeper }): JSX.Element {
  const offersLuck = game.settings.get(MODULE, "offersLuck");
  const setPolicy = (policy: Policy): void => inBackground(keeper.command({ kind: "SetWorldPolicy", policy }));
  const setRules = (rules: string): void => inBackground(keeper.command({ kind: "SetRules", rules: rules as Rules }));
  return (
    <details>
      <summary>{t("rules")}</summary>
      <label class="keyhole-row">
        <span>{t("policy")}</span>
        <select
          value={keeper.table.worldPolicy}
          onChange={({ currentTarget }) => setPolicy(currentTarget.value as Policy)}
        >
          <option value="net-outcome">{t("policyClosed")}</option>
          <option value="declassified">{t("policyOpen")}</option>
        </select>
      </label>
      <select
        aria-label={t("rules")}
        value={keeper.table.rules}
        onChange={({ currentTarget }) => setRules(currentTarget.value)}
      >
        {RULES.map((rules) => (
          <option value={rules}>{t(`rules-${rules}`)}</option>
        ))}
      </select>
      <label class="keyhole-row">
        <input
          type="checkbox"
          checked={offersLuck}
          onChange={() => inBackground(game.settings.set(MODULE, "offersLuck", !offersLuck).then(keeper.changed))}
        />
        {t("offersLuck")}
      </label>
    </details>
  );
}

export function Contests({ keeper }: { keeper: Keeper }): JSX.Element {
  const { contests, proposals } = keeper.table;
  const ids = [...[...contests.keys()].slice(-SHOWN), ...proposals.map(({ id }) => id)].reverse();
  const isSettled = (id: string): boolean => {
    const { step = "", push, askedBy = [], declassified } = contests.get(id) ?? {};
    return (
      ["resolved", "refused", "stands"].includes(step) && push !== "asked" && (askedBy.length === 0 || !!declassified)
    );
  };
  const earlier = ids.slice(UNFOLDED).filter(isSettled);
  const cards = (some: readonly string[]): JSX.Element => (
    <ul>
      {some.map((id) => (
        <li key={id} class="keyhole-card">
          {keepersCard(keeper, id)}
        </li>
      ))}
    </ul>
  );
  return (
    <Section name="contests">
      <NewContest keeper={keeper} />
      <UntrackedRound keeper={keeper} />
      {cards(ids.filter((id) => !earlier.includes(id)))}
      <details hidden={earlier.length === 0}>
        <summary>{t("earlierContests")}</summary>
        {cards(earlier)}
      </details>
      <Settings keeper={keeper} />
    </Section>
  );
}
