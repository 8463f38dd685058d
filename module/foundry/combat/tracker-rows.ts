// All that the module writes to the shared Combat. Each row is built from nothing but these fields.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { t } from "../basics/text.ts";
import type { Encounter } from "../platform/combat.ts";
import { isNamePublic, protectionIdOn } from "../platform/documents.ts";
import { gameSystem } from "../systems/current.ts";
import { fightersOf, type Fighter } from "./fighters.ts";
import { removeFromCombat, updateCombatFlag, type NpcFighter } from "./npc-combat-flag.ts";
import { ranksOf } from "./order.ts";

const NO_ART = "icons/svg/mystery-man.svg";

const isNameless = ({ document, isNameHeld }: NpcFighter): boolean =>
  isNameHeld === true || !document.name || !isNamePublic(document.displayName);

const shapesIn = (fighters: readonly Fighter[]): NpcFighter[] =>
  fighters.flatMap(({ npc, isListed }) => (isListed && npc && isNameless(npc) ? [npc] : []));

function publicName(npc: NpcFighter, shapes: number): string {
  if (!isNameless(npc)) return npc.document.name;
  return shapes > 1 || npc.shape > 1 ? t("fightShape", { number: npc.shape }) : t("aShape");
}

const newRow = ({ row, document, hasGun }: NpcFighter): Data => ({
  _id: row,
  sceneId: document.parent!.id,
  img: NO_ART,
  ...(hasGun && { flags: gameSystem().combat.readiedGun.flags }),
});

/** Without hooks: another module's could copy the true token's name or art into a row. */
async function write(encounter: Encounter, changes: Data[], added: Data[]): Promise<void> {
  if (changes.length > 0) await encounter.updateEmbeddedDocuments("Combatant", changes, { noHook: true });
  if (added.length > 0) await encounter.createEmbeddedDocuments("Combatant", added, { noHook: true, keepId: true });
}

/** Writes nothing if the tracker is as it should be. */
export async function writeRows(encounter: Encounter): Promise<void> {
  const nameless = shapesIn(fightersOf(encounter));
  let number = Math.max(0, ...nameless.map(({ shape }) => shape));
  for (const { document, shape } of nameless) if (shape === 0) await updateCombatFlag(document, { shape: ++number });

  const fighters = fightersOf(encounter);
  const [changes, added]: [Data[], Data[]] = [[], []];
  for (const [{ row, npc }, initiative] of ranksOf(fighters)) {
    const name = npc && publicName(npc, nameless.length);
    if (!row) added.push({ ...newRow(npc!), name, initiative });
    else if (row.initiative !== initiative || (name && row.name !== name))
      changes.push({ _id: row.id, initiative, ...(name && { name }) });
  }
  await write(encounter, changes, added);
  for (const { npc, isListed } of fighters) {
    if (isListed && npc && npc.stage !== "listed") await updateCombatFlag(npc.document, { stage: "listed" });
  }
}

/** After Release the tokens are in Foundry, so their rows become ordinary ones, and the unseen get hidden rows. */
export async function linkReleasedRows(encounter: Encounter): Promise<void> {
  const isReleased = (npc: NpcFighter | undefined): npc is NpcFighter =>
    npc !== undefined && protectionIdOn(npc.document.parent?.id) === undefined;
  const fighters = fightersOf(encounter).map((each) => ({ ...each, isListed: each.isListed || isReleased(each.npc) }));
  const released = fighters.map(({ npc }) => npc).filter(isReleased);
  if (released.length === 0) return;
  const [changes, added]: [Data[], Data[]] = [[], []];
  // Still ranks, and no actor's id: another protected scene may hold the same actor.
  for (const [{ row, npc }, initiative] of ranksOf(fighters)) {
    const link = isReleased(npc) && { tokenId: npc.token };
    if (row) changes.push({ _id: row.id, initiative, ...link });
    else if (link) added.push({ ...newRow(npc!), initiative, hidden: npc!.stage === "unseen", ...link });
  }
  await write(encounter, changes, added);
  for (const { document } of released) await removeFromCombat(document);
}
