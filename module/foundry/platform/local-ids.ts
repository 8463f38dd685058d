// The ids of documents that only a player's browser has.

const PREFIX = "keyhole";

/** Finds one in text. */
export const LOCAL_ID = new RegExp(`${PREFIX}\\d{${16 - PREFIX.length}}`);

export const isLocal = (id: string): boolean => id.startsWith(PREFIX);

export const idFor = (alias: number): string => PREFIX + String(alias).padStart(16 - PREFIX.length, "0");

/** Undefined for a document that Foundry stores. */
export const aliasOf = (id: string | null): number | undefined =>
  id !== null && isLocal(id) ? Number(id.slice(PREFIX.length)) : undefined;
