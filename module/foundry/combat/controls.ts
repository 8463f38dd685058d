// Makes Foundry's own combat controls work in a protected scene. docs/internals/foundry.md has the evidence.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { inBackground, t } from "../basics/text.ts";
import { protectionIdOn } from "../platform/documents.ts";
import { aliasOf } from "../platform/local-ids.ts";
import { refuseClicks } from "../platform/page.ts";
import { extendGetter } from "../platform/patches.ts";
import {
  encounterIn,
  encounters,
  isAnonymousRow,
  isInvestigatorId,
  isRanked,
  isSecret,
  onHook,
  scenesOf,
  tokensIn,
  type Encounter,
  type FightToken,
  type Row,
} from "./encounters.ts";
import { addToCombat, combatFlagOf, removeFromCombat } from "./npc-combat-flag.ts";

type Toggle = (tokens: FightToken[], options?: { combat?: Encounter }) => Promise<Row[]>;
type Roll = (this: Encounter, ids: string | string[], options?: Data) => Promise<Encounter>;

const IDENTIFYING_FIELDS = ["name", "img", "tokenId", "actorId"];

/** A mask's token is found only in a keeper's browser. An investigator's is found in a player's too, by its actor. */
function tokenBehind(row: Row): FightToken | undefined {
  if (protectionIdOn(row.sceneId) === undefined) return undefined;
  const tokens = tokensIn(row.sceneId);
  if (isAnonymousRow(row)) return tokens.find((token) => combatFlagOf(token)?.row === row.id);
  return isInvestigatorId(row.actorId) ? tokens.find(({ actorId }) => actorId === row.actorId) : undefined;
}

function rowOf(token: FightToken, encounter?: Encounter): Row | undefined {
  if (protectionIdOn(token.parent?.id) === undefined) return undefined;
  return (encounter ?? encounterIn(token.parent!.id))?.combatants.contents.find((row) => row.token === token);
}

/** For every browser. `onRoll` stands in for the roll of a fight that has ranks. */
export function adaptTracker(onRoll: () => Promise<void> = async () => undefined): void {
  extendGetter(CONFIG.Combatant.documentClass.prototype, "token", tokenBehind);
  extendGetter<Row>(CONFIG.Combatant.documentClass.prototype, "actor", (row) => tokenBehind(row)?.actor);
  extendGetter<FightToken>(CONFIG.Token.documentClass.prototype, "combatant", rowOf);

  const combat = CONFIG.Combat.documentClass.prototype as unknown as { rollInitiative: Roll };
  const roll = combat.rollInitiative;
  combat.rollInitiative = async function (ids, options) {
    if (isRanked(this)) return onRoll().then(() => this);
    // A mask can outlast its token, and the system throws on a row with no actor.
    const anonymous = this.combatants.contents.filter(isAnonymousRow).map(({ id }) => id);
    return roll.call(this, anonymous.length > 0 ? [ids].flat().filter((id) => !anonymous.includes(id)) : ids, options);
  };

  // The system's gun button writes DEX straight into the row.
  onHook("preUpdateCombatant", (row: Row, changes: Data) => {
    if (!isRanked(row.parent)) return true;
    for (const field of ["initiative", ...(isAnonymousRow(row) ? IDENTIFYING_FIELDS : [])]) delete changes[field];
    return Object.keys(changes).some((field) => field !== "_id");
  });
  // That button is on every row, and the system throws on one whose actor this browser lacks.
  refuseClicks("[data-combatant-id] [data-control=drawGun]", (button) => {
    const id = button.closest<HTMLElement>("[data-combatant-id]")!.dataset.combatantId!;
    const row = encounters()
      .find(({ combatants }) => combatants.get(id))
      ?.combatants.get(id);
    return row && isAnonymousRow(row) && !row.actor ? t("onlyTheKeeperCan") : null;
  });
  // A player's alias for their token means another token in another browser.
  onHook("preCreateCombatant", (row: Row) => {
    if (aliasOf(row.tokenId) === undefined) return true;
    row.updateSource({ tokenId: null });
    return !row.parent.combatants.contents.some(({ actorId }) => actorId === row.actorId);
  });
}

function join(token: FightToken, encounter: Encounter | undefined): Promise<void> {
  const sceneId = token.parent!.id;
  return addToCombat(
    token,
    (encounter && scenesOf(encounter).includes(sceneId) ? encounter : encounterIn(sceneId))?.id ?? "",
  );
}

/** For a keeper's browser: an NPC that is toggled into a fight is enlisted, and Foundry hears nothing of it. */
export function adaptToggle(settled: () => Promise<void>): void {
  const Token = CONFIG.Token.documentClass as unknown as Record<"createCombatants" | "deleteCombatants", Toggle>;
  const { createCombatants, deleteCombatants } = Token;
  extendGetter<FightToken>(
    CONFIG.Token.documentClass.prototype,
    "inCombat",
    (token) => combatFlagOf(token) !== undefined || rowOf(token) !== undefined,
  );

  Token.createCombatants = async function (tokens, options) {
    const open = tokens.filter((token) => !isSecret(token));
    // Foundry would create a Combat even for no tokens.
    const rows = open.length > 0 ? await createCombatants.call(this, open, options) : [];
    for (const token of tokens.filter(isSecret)) await join(token, options?.combat ?? rows[0]?.parent);
    await settled();
    return rows;
  };
  Token.deleteCombatants = async function (tokens, options) {
    const open = tokens.filter(({ parent }) => protectionIdOn(parent?.id) === undefined);
    const rows = open.length > 0 ? await deleteCombatants.call(this, open, options) : [];
    for (const token of tokens.filter((each) => !open.includes(each))) {
      const row = rowOf(token, options?.combat);
      await row?.delete();
      await removeFromCombat(token);
      if (row) rows.push(row);
    }
    await settled();
    return rows;
  };
  // A macro, or another module, may create the row itself.
  onHook("preCreateCombatant", (row: Row) => {
    if (!row.token || !isSecret(row.token)) return true;
    inBackground(join(row.token, row.parent));
    return false;
  });
}
