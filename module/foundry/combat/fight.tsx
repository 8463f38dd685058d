// The true order of each fight, in the keeper's tab.
import type { JSX } from "preact";
import type { Keeper } from "../keeper/keeper.ts";
import { Button } from "../panel/parts.tsx";
import { Section } from "../panel/section.tsx";
import { isNamePublic } from "../platform/documents.ts";
import { inBackground, notify, t } from "../text.ts";
import { encounters, isRanked, type Encounter } from "./documents.ts";
import { amend, discharge } from "./npc-combat-flag.ts";
import { lineupOf, type Member } from "./combatants.ts";
import { speedOf } from "./order.ts";
import { beginLooseRound } from "./rounds.ts";

const nameOf = ({ token, row }: Member): string => token?.name || row?.name || t("aShape");

function Unseen({ keeper, member, after }: { keeper: Keeper; member: Member; after?: Member }): JSX.Element {
  const token = member.token!;
  return (
    <>
      <p class="keyhole-hint">{after ? t("fightAfter", { name: nameOf(after) }) : t("fightFirst")}</p>
      <div class="keyhole-row" role="group" aria-label={nameOf(member)}>
        <Button label={t("fightShow")} act={() => keeper.fights.show(token)} />
        <Button label={t("fightRemove")} act={() => discharge(token)} />
        <label>
          <input
            type="checkbox"
            checked={member.hasGun}
            onChange={({ currentTarget }) => inBackground(amend(token, { hasGun: currentTarget.checked }))}
          />
          {t("fightGun")}
        </label>
      </div>
    </>
  );
}

function Order({ keeper, encounter }: { keeper: Keeper; encounter?: Encounter }): JSX.Element {
  const lineup = lineupOf(encounter);
  const current = encounter?.round ? encounter.combatant : undefined;
  const heading = encounter?.round ? t("fightRound", { round: encounter.round }) : t("fightNotBegun");
  const item = (member: Member, index: number): JSX.Element => {
    const { row, enlisted } = member;
    const after = lineup.slice(0, index).findLast((each) => each.row);
    // Foundry's turn passes an unseen NPC by, so it is marked during the turn that it follows, or else the first.
    const isMarked = current && current === (row ?? (after ?? lineup.find((each) => each.row))?.row);
    return (
      <li key={member.key} class={row ? undefined : "keyhole-card"}>
        <div class="keyhole-row">
          <b>{nameOf(member)}</b>
          {isMarked && <b class="keyhole-badge">{t(row ? "fightNow" : after ? "fightNext" : "fightBefore")}</b>}
          <span>{speedOf(member)}</span>
        </div>
        {!row && <Unseen keeper={keeper} member={member} after={after} />}
        {row && enlisted && <p class="keyhole-hint">{t("fightListedAs", { name: row.name })}</p>}
        {row && enlisted?.isNameHeld && isNamePublic(enlisted.document.displayName) && (
          <Button label={t("fightShowName")} act={() => keeper.fights.show(enlisted.document)} />
        )}
      </li>
    );
  };
  return (
    <>
      <p role="status">{encounter ? heading : t("fightWaiting")}</p>
      <ul>{lineup.map(item)}</ul>
    </>
  );
}

export function Fight({ keeper }: { keeper: Keeper }): JSX.Element | null {
  const fights = [...encounters().filter(isRanked), undefined].filter((each) => lineupOf(each).length > 0);
  return fights.length === 0 ? null : (
    <Section name="fight">
      {fights.map((encounter) => (
        <Order key={encounter?.id ?? ""} keeper={keeper} encounter={encounter} />
      ))}
    </Section>
  );
}

/** For a fight that is run without the tracker. */
export function LooseRound({ keeper }: { keeper: Keeper }): JSX.Element {
  const nextRound = (): Promise<void> => beginLooseRound(keeper).then(() => notify("info", t("fightRoundBegun")));
  return (
    <div class="keyhole-row keyhole-spread">
      <span class="keyhole-hint">{t("fightWithoutTracker")}</span>
      <Button label={t("fightNextRound")} act={nextRound} />
    </div>
  );
}
