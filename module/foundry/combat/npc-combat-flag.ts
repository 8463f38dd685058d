// An NPC's part in a fight. It is a flag on the vaulted token, so it is kept in the vault and reaches no player.
import { MODULE } from "../settings.ts";
import { tokensIn, type FightToken } from "./documents.ts";

export interface Enlistment {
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

export interface Enlisted extends Enlistment {
  readonly document: FightToken;
}

export const flagOn = (token: FightToken): Enlistment | undefined =>
  token.flags[MODULE]?.fight as Enlistment | undefined;

export function enlistmentOf(token: FightToken): Enlistment | undefined {
  const flag = flagOn(token);
  return flag?.token === token.id ? flag : undefined;
}

export const enlistedIn = (sceneId: string | null): Enlisted[] =>
  tokensIn(sceneId).flatMap((document) => {
    const enlistment = enlistmentOf(document);
    return enlistment ? [{ ...enlistment, document }] : [];
  });

export const amend = (token: FightToken, change: Partial<Enlistment>): Promise<unknown> =>
  token.update({ flags: { [MODULE]: { fight: change } } });

export async function enlist(token: FightToken, combat: string): Promise<void> {
  if (enlistmentOf(token)) return;
  const row = foundry.utils.randomID();
  await amend(token, {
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

export async function discharge(token: FightToken): Promise<void> {
  if (!flagOn(token)) return;
  const isOnlyFlag = Object.keys(token.flags[MODULE]!).length === 1;
  await token.update({ [isOnlyFlag ? `flags.-=${MODULE}` : `flags.${MODULE}.-=fight`]: null });
}
