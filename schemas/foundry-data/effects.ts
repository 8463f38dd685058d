// What Foundry's active effects and region behaviours mean in a protected scene. The keeper's browser and the authority
// both read them.
import type { Effect } from "../wire/messages.ts";
import type { Data } from "./documents.ts";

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

/** These do nothing when a token enters, or are carried out by the authority. */
const NOT_TRIGGERS = ["teleportToken", "changeLevel", "adjustDarknessLevel", "defineSurface", "suppressWeather"];

/** Whether a type of region behaviour is left to the keeper in a protected scene. */
export const isTrigger = (type: string): boolean => !NOT_TRIGGERS.includes(type);
