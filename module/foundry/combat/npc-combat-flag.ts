// An NPC's part in a fight. It is a flag on the vaulted token, so it is kept in the vault and reaches no player.
import { MODULE } from "../basics/settings.ts";
import { tokensIn, type FightToken } from "../platform/combat.ts";
import { encounterIn } from "./encounters.ts";

export interface CombatFlag {
  /** A pasted copy of a token has its flags, and is not in the fight. */
  readonly token: string;
  /** Empty until the scene has a Combat. To create one for an unseen NPC would tell of it. */
  readonly combat: string;
  /** The id that its row has, or will have. */
  readonly row: string;
  readonly stage: "unseen" | "due" | "listed";
  readonly seenBy: readonly string[];
  /** Its row is for the whole table, so its name waits until every connected player has seen it. */
  readonly isNameHeld?: boolean;
  /** Until it is listed. From then on its row has the system's own flag. */
  readonly hasGun: boolean;
  /** Its number among the nameless, or 0. */
  readonly shape: number;
}

export interface NpcFighter extends CombatFlag {
  readonly document: FightToken;
}

export const storedCombatFlagOf = (token: FightToken): CombatFlag | undefined =>
  token.flags[MODULE]?.fight as CombatFlag | undefined;

export function combatFlagOf(token: FightToken): CombatFlag | undefined {
  const flag = storedCombatFlagOf(token);
  return flag?.token === token.id ? flag : undefined;
}

export const npcFightersIn = (sceneId: string | null): NpcFighter[] =>
  tokensIn(sceneId).flatMap((document) => {
    const flag = combatFlagOf(document);
    return flag ? [{ ...flag, document }] : [];
  });

export const updateCombatFlag = (token: FightToken, change: Partial<CombatFlag>): Promise<unknown> =>
  token.update({ flags: { [MODULE]: { fight: change } } });

export async function addToCombat(token: FightToken, combat: string): Promise<void> {
  if (combatFlagOf(token)) return;
  const row = foundry.utils.randomID();
  await updateCombatFlag(token, {
    token: token.id,
    combat,
    row,
    stage: "unseen",
    seenBy: [],
    isNameHeld: true,
    hasGun: false,
    shape: 0,
  });
}

export async function removeFromCombat(token: FightToken): Promise<void> {
  if (!storedCombatFlagOf(token)) return;
  const isOnlyFlag = Object.keys(token.flags[MODULE]!).length === 1;
  await token.update({ [isOnlyFlag ? `flags.-=${MODULE}` : `flags.${MODULE}.-=fight`]: null });
}

/** Lists and names an NPC that not everyone has seen. */
export async function showInTracker(token: FightToken): Promise<void> {
  const scene = token.parent!.id;
  if (!encounterIn(scene)) await Combat.implementation.create({ scene, active: true });
  await updateCombatFlag(token, {
    isNameHeld: false,
    ...(combatFlagOf(token)?.stage === "unseen" && { stage: "due" }),
  });
}
