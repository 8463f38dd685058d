// An unlinked token has a sheet of its own, its delta, and Foundry sends that to everyone. So for a vaulted NPC's token
// on an open scene, the sheet is kept in a flag of the vaulted actor, and only the rest of the token is Foundry's.
import type { Data } from "../../../schemas/documents.ts";
import { documentAt, markOn } from "../platform/documents.ts";
import { MODULE } from "../settings.ts";

export interface TokenAddress {
  readonly sceneId: string;
  readonly tokenId: string;
}

/** As JSON, so that Foundry merges nothing into one, and by `placeOf`. */
type Sheets = Record<string, string>;

const placeOf = ({ sceneId, tokenId }: TokenAddress): string => `${sceneId}-${tokenId}`;

export const tokenAt = ({ sceneId, tokenId }: TokenAddress): Data | undefined =>
  documentAt(sceneId, `tokens/${tokenId}`)?.toObject();

const flagsOf = (actorId: unknown): Data => (game.actors.get(actorId as string)?._source.flags ?? {}) as Data;

const sheetsOf = (actorId: unknown): Sheets =>
  ((flagsOf(actorId)[MODULE] as Data | undefined)?.tokenSheets ?? {}) as Sheets;

/** The tokens whose sheets an actor holds. */
export const tokensWithSheetsIn = (actorId: string): TokenAddress[] =>
  Object.keys(sheetsOf(actorId)).map((place) => {
    const [sceneId, tokenId] = place.split("-") as [string, string];
    return { sceneId, tokenId };
  });

/** In v13 a delta has an id from Foundry's server, which stays. */
export const withDelta = (token: Data, delta: unknown): Data =>
  delta ? { ...token, delta: { ...(delta as Data), _id: (token.delta as Data | null)?._id ?? token._id } } : token;

/** A token as Foundry stores it, with the sheet that its actor holds for it. */
export function withSheet(sceneId: string, token: Data): Data {
  const sheet = sheetsOf(token.actorId)[placeOf({ sceneId, tokenId: token._id as string })];
  return withDelta(token, sheet && JSON.parse(sheet));
}

/** The actor's flags with these sheets. */
function flagsWith(actorId: string, sheets: Sheets): Data {
  const { [MODULE]: own, ...others } = flagsOf(actorId);
  const { tokenSheets: _, ...rest } = (own ?? {}) as Data;
  const all = Object.keys(sheets).length > 0 ? { ...rest, tokenSheets: sheets } : rest;
  return Object.keys(all).length > 0 ? { ...others, [MODULE]: all } : others;
}

export function flagsWithout(actorId: string, token: TokenAddress): Data {
  const { [placeOf(token)]: _, ...rest } = sheetsOf(actorId);
  return flagsWith(actorId, rest);
}

/** With the token's sheet as it is shown now, and without those of tokens that have been deleted. */
export function flagsWithSheetOf(actorId: string, token: TokenAddress): Data {
  const sheets = sheetsOf(actorId);
  // A protected scene's tokens may not have loaded yet.
  const kept = tokensWithSheetsIn(actorId).filter((each) => markOn(each.sceneId) ?? tokenAt(each));
  return flagsWith(actorId, {
    ...Object.fromEntries(kept.map(placeOf).map((place) => [place, sheets[place]!])),
    [placeOf(token)]: JSON.stringify(tokenAt(token)!.delta),
  });
}
