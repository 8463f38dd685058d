// Foundry saves a picture of all that a keeper's tokens have seen. That is a floor plan, and any player can ask for it.
import type { Data } from "../../../../schemas/foundry-data/documents.ts";

export const FOG = "FogExploration";

const PREFIX = "fog-";

/** The id of the saved fog that one of the vault's files holds, if it holds one. */
export const fogIdOf = (name: unknown): string | undefined =>
  String(name).startsWith(PREFIX) ? String(name).slice(PREFIX.length) : undefined;

/** As files for the vault. Foundry stamps each anew when it is put back. */
export const keepersFogIn = (stored: readonly Data[]): Data[] =>
  stored
    .filter(({ user }) => game.users.get(user as string)?.isGM)
    .map((fog) => ({ _id: `${PREFIX}${fog._id as string}`, fog: { ...fog, timestamp: undefined } }));
