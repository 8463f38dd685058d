// Makes Foundry's own combat controls work in a protected scene. docs/internals/foundry.md has the evidence.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { refuseClicks } from "../platform/clicks.ts";
import { markOn } from "../platform/documents.ts";
import { extendGetter } from "../platform/getters.ts";
import { aliasOf } from "../player/local-ids.ts";
import { inBackground, t } from "../text.ts";
import {
  encounterIn,
  encounters,
  isInvestigator,
  isMask,
  isRanked,
  isSecret,
  onHook,
  scenesOf,
  tokensIn,
  type Encounter,
  type FightToken,
  type Row,
} from "./documents.ts";
import { discharge, enlist, enlistmentOf } from "./npc-combat-flag.ts";

type Toggle = (tokens: FightToken[], options?: { combat?: Encounter }) => Promise<Row[]>;
type Roll = (this: Encounter, ids: string | string[], options?: Data) => Promise<Encounter>;

const MASKED_FIELDS = ["name", "img", "tokenId", "actorId"];

/** A mask's token is found only in a keeper's browser. An investigator's is found in a player's too, by its actor. */
function tokenBehind(row: Row): FightToken | undefined {
  if (markOn(row.sceneId) === undefined) return undefined;
  const tokens = tokensIn(row.sceneId);
  if (isMask(row)) return tokens.find((token) => enlistmentOf(token)?.row === row.id);
  return isInvestigator(row.actorId) ? tokens.find(({ actorId }) => actorId === row.actorId) : undefined;
}

function rowOf(token: FightToken, encounter?: Encounter): Row | undefined {
  if (markOn(token.parent?.id) === undefined) return undefined;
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
    const masks = this.combatants.contents.filter(isMask).map(({ id }) => id);
    return roll.call(this, masks.length > 0 ? [ids].flat().filter((id) => !masks.includes(id)) : ids, options);
  };

  // The system's gun button writes DEX straight into the row.
  onHook("preUpdateCombatant", (row: Row, changes: Data) => {
    if (!isRanked(row.parent)) return true;
    for (const field of ["initiative", ...(isMask(row) ? MASKED_FIELDS : [])]) delete changes[field];
    return Object.keys(changes).some((field) => field !== "_id");
  });
  // That button is on every row, and the system throws on one whose actor this browser lacks.
  refuseClicks("[data-combatant-id] [data-control=drawGun]", (button) => {
    const id = button.closest<HTMLElement>("[data-combatant-id]")!.dataset.combatantId!;
    const row = encounters()
      .find(({ combatants }) => combatants.get(id))
      ?.combatants.get(id);
    return row && isMask(row) && !row.actor ? t("onlyTheKeeperCan") : null;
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
  return enlist(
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
    (token) => enlistmentOf(token) !== undefined || rowOf(token) !== undefined,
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
    const open = tokens.filter(({ parent }) => markOn(parent?.id) === undefined);
    const rows = open.length > 0 ? await deleteCombatants.call(this, open, options) : [];
    for (const token of tokens.filter((each) => !open.includes(each))) {
      const row = rowOf(token, options?.combat);
      await row?.delete();
      await discharge(token);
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
