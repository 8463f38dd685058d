// A duty's write carries its mark, in the same update as its change.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { MODULE } from "../basics/settings.ts";

export const markedWith = (mark: string): Data => ({ [`flags.${MODULE}.duty`]: mark });

/** A player can write anything on their own sheet, and only what has the form of a mark is passed on. */
export function dutyMarkOn({ flags }: { flags: object }): string | undefined {
  const mark = ((flags as Data)[MODULE] as Data | null | undefined)?.duty;
  return typeof mark === "string" && /^[A-Za-z0-9]{16}$/.test(mark) ? mark : undefined;
}
