// What an actor's active effects mean for sight. The keeper's browser reads actors, and the authority tokens' own effects.
import type { Data } from "./documents.ts";
import type { Effect } from "../wire/messages.ts";

const listed = (value: unknown): Data[] => (Array.isArray(value) ? (value as Data[]) : []);

/** One for each effect, also where it does nothing, since a token's effect replaces its actor's of the same id. */
export function effectsIn({ effects, items }: Data): Effect[] {
  const transferred = listed(items).flatMap((item) => listed(item.effects).filter(({ transfer }) => transfer));
  return [...listed(effects), ...transferred].map(({ _id, statuses, disabled, duration, _tombstone }) => {
    // v14 keeps an effect that has run out, and no longer applies it.
    const isActive = !disabled && !_tombstone && !(duration as Data | null | undefined)?.expired;
    const has = (status: string): boolean => isActive && (listed(statuses) as unknown[]).includes(status);
    return { id: String(_id), blinds: has("blind"), conceals: has("invisible") };
  });
}
