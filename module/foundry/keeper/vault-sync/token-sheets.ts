// An unlinked token has a sheet of its own, its delta, and Foundry sends that to everyone. So for a vaulted NPC's token
// on an open scene, the sheet is kept in a flag of the vaulted actor, and only the rest of the token is Foundry's.
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { MODULE } from "../../basics/settings.ts";
import { documentAt, protectionIdOn } from "../../platform/documents.ts";

export interface TokenAddress {
  readonly sceneId: string;
  readonly tokenId: string;
}

export interface HeldSheet extends TokenAddress {
  readonly actorId: string;
  /** As JSON, so that Foundry merges nothing into it. */
  readonly sheet: string;
}

export const isAt =
  (token: TokenAddress) =>
  ({ sceneId, tokenId }: TokenAddress): boolean =>
    sceneId === token.sceneId && tokenId === token.tokenId;

export const tokenAt = ({ sceneId, tokenId }: TokenAddress): Data | undefined =>
  documentAt(sceneId, `tokens/${tokenId}`)?.toObject();

const flagsOf = (actorId: string): Data => (game.actors.get(actorId)?._source.flags ?? {}) as Data;

export function sheetsIn(actorId: string): HeldSheet[] {
  const sheets = (flagsOf(actorId)[MODULE] as Data | undefined)?.tokenSheets ?? {};
  return Object.entries(sheets as Record<string, string>).map(([place, sheet]) => {
    const [sceneId, tokenId] = place.split("-") as [string, string];
    return { sceneId, tokenId, actorId, sheet };
  });
}

/** A player can write any flag on their own actor, so those are left out. */
export function heldSheetsOf(actorId: string): HeldSheet[] {
  const sheets = sheetsIn(actorId);
  return sheets.length > 0 && game.actors.get(actorId)!.hasPlayerOwner ? [] : sheets;
}

/** It reads every actor. */
export const heldSheets = (): HeldSheet[] => game.actors.contents.flatMap(({ id }) => heldSheetsOf(id));

/** In v13 a delta has an id from Foundry's server, which stays. */
export const withDelta = (token: Data, delta: unknown): Data =>
  delta ? { ...token, delta: { ...(delta as Data), _id: (token.delta as Data | null)?._id ?? token._id } } : token;

/** Its actor too, since Foundry's server lets any player change a token whose actor it lacks. */
export const withSheet = (token: Data, held: HeldSheet | undefined): Data =>
  held ? withDelta({ ...token, actorId: held.actorId }, JSON.parse(held.sheet)) : token;

function flagsWith(actorId: string, sheets: readonly HeldSheet[]): Data {
  const { [MODULE]: own, ...others } = flagsOf(actorId);
  const { tokenSheets: _, ...rest } = (own ?? {}) as Data;
  const tokenSheets = Object.fromEntries(sheets.map(({ sceneId, tokenId, sheet }) => [`${sceneId}-${tokenId}`, sheet]));
  const all = sheets.length > 0 ? { ...rest, tokenSheets } : rest;
  return Object.keys(all).length > 0 ? { ...others, [MODULE]: all } : others;
}

const sheetsBeside = (actorId: string, token: TokenAddress): HeldSheet[] =>
  sheetsIn(actorId).filter((each) => !isAt(token)(each));

export const flagsWithout = (actorId: string, token: TokenAddress): Data =>
  flagsWith(actorId, sheetsBeside(actorId, token));

/** With the token's sheet as it is shown now, and without those of tokens that have been deleted. */
export function flagsWithSheetOf(actorId: string, token: TokenAddress): Data {
  // A protected scene's tokens may not have loaded yet.
  const others = sheetsBeside(actorId, token).filter((each) => protectionIdOn(each.sceneId) ?? tokenAt(each));
  return flagsWith(actorId, [...others, { ...token, actorId, sheet: JSON.stringify(tokenAt(token)!.delta) }]);
}
