// All that the module writes to the shared Combat. Each row is built from nothing but these fields.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { markOn, isNamePublic } from "../platform/documents.ts";
import { t } from "../text.ts";
import type { Encounter } from "./documents.ts";
import { amend, discharge, type Enlisted } from "./npc-combat-flag.ts";
import { lineupOf, type Member } from "./combatants.ts";
import { ranksOf } from "./order.ts";

const NO_ART = "icons/svg/mystery-man.svg";

const isNameless = ({ document, isNameHeld }: Enlisted): boolean =>
  isNameHeld === true || !document.name || !isNamePublic(document.displayName);

const shapesIn = (lineup: readonly Member[]): Enlisted[] =>
  lineup.flatMap(({ enlisted, isListed }) => (isListed && enlisted && isNameless(enlisted) ? [enlisted] : []));

function publicName(enlisted: Enlisted, shapes: number): string {
  if (!isNameless(enlisted)) return enlisted.document.name;
  return shapes > 1 || enlisted.shape > 1 ? t("fightShape", { number: enlisted.shape }) : t("aShape");
}

const newRow = ({ row, document, hasGun }: Enlisted): Data => ({
  _id: row,
  sceneId: document.parent!.id,
  img: NO_ART,
  ...(hasGun && { flags: { CoC7: { hasGun } } }),
});

/** Without hooks: another module's could copy the true token's name or art into a row. */
async function write(encounter: Encounter, changes: Data[], added: Data[]): Promise<void> {
  if (changes.length > 0) await encounter.updateEmbeddedDocuments("Combatant", changes, { noHook: true });
  if (added.length > 0) await encounter.createEmbeddedDocuments("Combatant", added, { noHook: true, keepId: true });
}

/** Writes nothing if the tracker is as it should be. */
export async function publish(encounter: Encounter): Promise<void> {
  const nameless = shapesIn(lineupOf(encounter));
  let number = Math.max(0, ...nameless.map(({ shape }) => shape));
  for (const { document, shape } of nameless) if (shape === 0) await amend(document, { shape: ++number });

  const lineup = lineupOf(encounter);
  const [changes, added]: [Data[], Data[]] = [[], []];
  for (const [{ row, enlisted }, initiative] of ranksOf(lineup)) {
    const name = enlisted && publicName(enlisted, nameless.length);
    if (!row) added.push({ ...newRow(enlisted!), name, initiative });
    else if (row.initiative !== initiative || (name && row.name !== name))
      changes.push({ _id: row.id, initiative, ...(name && { name }) });
  }
  await write(encounter, changes, added);
  for (const { enlisted, isListed } of lineup) {
    if (isListed && enlisted && enlisted.stage !== "listed") await amend(enlisted.document, { stage: "listed" });
  }
}

/** After Release the tokens are in Foundry, so their rows become ordinary ones, and the unseen get hidden rows. */
export async function handOver(encounter: Encounter): Promise<void> {
  const isReleased = (enlisted: Enlisted | undefined): enlisted is Enlisted =>
    enlisted !== undefined && markOn(enlisted.document.parent?.id) === undefined;
  const lineup = lineupOf(encounter).map((each) => ({ ...each, isListed: each.isListed || isReleased(each.enlisted) }));
  const released = lineup.map(({ enlisted }) => enlisted).filter(isReleased);
  if (released.length === 0) return;
  const [changes, added]: [Data[], Data[]] = [[], []];
  // Still ranks, and no actor's id: another protected scene may hold the same actor.
  for (const [{ row, enlisted }, initiative] of ranksOf(lineup)) {
    const link = isReleased(enlisted) && { tokenId: enlisted.token };
    if (row) changes.push({ _id: row.id, initiative, ...link });
    else if (link) added.push({ ...newRow(enlisted!), initiative, hidden: enlisted!.stage === "unseen", ...link });
  }
  await write(encounter, changes, added);
  for (const { document } of released) await discharge(document);
}
