// The true order of each fight, in the keeper's tab.
import type { JSX } from "preact";
import { notify, t } from "../basics/text.ts";
import type { KeeperConnection } from "../keeper/connection.ts";
import { encounters, type Encounter } from "../platform/combat.ts";
import { isNamePublic } from "../platform/documents.ts";
import { Button, Checkbox } from "../ui/controls.tsx";
import { Section } from "../ui/section.tsx";
import { isRanked } from "./encounters.ts";
import { fightersOf, type Fighter } from "./fighters.ts";
import { removeFromCombat, showInTracker, updateCombatFlag } from "./npc-combat-flag.ts";
import { beginUntrackedRound } from "./rounds.ts";

const nameOf = ({ token, row }: Fighter): string => token?.name || row?.name || t("aShape");

function Unseen({ fighter, after }: { fighter: Fighter; after?: Fighter }): JSX.Element {
  const token = fighter.token!;
  return (
    <>
      <p class="keyhole-hint">{after ? t("fightAfter", { name: nameOf(after) }) : t("fightFirst")}</p>
      <div class="keyhole-row" role="group" aria-label={nameOf(fighter)}>
        <Button label={t("fightShow")} act={() => showInTracker(token)} />
        <Button label={t("fightRemove")} act={() => removeFromCombat(token)} />
        <Checkbox label={t("fightGun")} isOn={fighter.hasGun} set={(hasGun) => updateCombatFlag(token, { hasGun })} />
      </div>
    </>
  );
}

function Order({ encounter }: { encounter?: Encounter }): JSX.Element {
  const fighters = fightersOf(encounter);
  const current = encounter?.round ? encounter.combatant : undefined;
  const heading = encounter?.round ? t("fightRound", { round: encounter.round }) : t("fightNotBegun");
  const item = (fighter: Fighter, index: number): JSX.Element => {
    const { row, npc } = fighter;
    const after = fighters.slice(0, index).findLast((each) => each.row);
    // Foundry's turn passes an unseen NPC by, so it is marked during the turn that it follows, or else the first.
    const isMarked = current && current === (row ?? (after ?? fighters.find((each) => each.row))?.row);
    return (
      <li key={fighter.key} class={row ? undefined : "keyhole-card"}>
        <div class="keyhole-row">
          <b>{nameOf(fighter)}</b>
          {isMarked && <b class="keyhole-badge">{t(row ? "fightNow" : after ? "fightNext" : "fightBefore")}</b>}
          <span>{fighter.speed}</span>
        </div>
        {!row && <Unseen fighter={fighter} after={after} />}
        {row && npc && <p class="keyhole-hint">{t("fightListedAs", { name: row.name })}</p>}
        {row && npc?.isNameHeld && isNamePublic(npc.document.displayName) && (
          <Button label={t("fightShowName")} act={() => showInTracker(npc.document)} />
        )}
      </li>
    );
  };
  return (
    <>
      <p role="status">{encounter ? heading : t("fightWaiting")}</p>
      <ul>{fighters.map(item)}</ul>
    </>
  );
}

export function FightSection(): JSX.Element | null {
  const fights = [...encounters().filter(isRanked), undefined].filter((each) => fightersOf(each).length > 0);
  return fights.length === 0 ? null : (
    <Section name="fight">
      {fights.map((encounter) => (
        <Order key={encounter?.id ?? ""} encounter={encounter} />
      ))}
    </Section>
  );
}

/** For a fight that is run without the tracker. */
export function UntrackedRound({ connection }: { connection: KeeperConnection }): JSX.Element {
  const nextRound = (): Promise<void> =>
    beginUntrackedRound(connection).then(() => notify("info", t("fightRoundBegun")));
  return (
    <div class="keyhole-row keyhole-spread">
      <span class="keyhole-hint">{t("fightWithoutTracker")}</span>
      <Button label={t("fightNextRound")} act={nextRound} />
    </div>
  );
}
