// What the keeper's last self-check turned off. It is a world setting, so every keeper and player acts on it.
import { fingerprint } from "../../../schemas/foundry-data/documents.ts";
import { MODULE } from "../basics/settings.ts";
import { t } from "../basics/text.ts";
import { foundryVersions } from "../platform/documents.ts";

const LIMITS = [
  "protect",
  "edit-walls",
  "edit-lights",
  "edit-sounds",
  "edit-tiles",
  "edit-notes",
  "edit-drawings",
  "edit-templates",
  "edit-regions",
  "edit-tokens",
  "edit-actors",
  "edit-unlinked",
  "delete-all",
  "tokens-shown",
  "token-moves",
  "walls-alike",
  "layer-under",
  "combatant-tokens",
  "players-apart",
] as const;
export type Limit = (typeof LIMITS)[number];

export const editing = (collection: string): Limit => `edit-${collection}` as Limit;

/** Another release may have stored limits that this one does not know. */
const known = (stored: readonly string[] = []): Limit[] => LIMITS.filter((limit) => stored.includes(limit));

/** A limit holds until a check tries its assumption again, so a check without a canvas lifts none that needs one. */
export const limitsFrom = (assumption: string): Limit[] => known(game.settings.get(MODULE, "limits")[assumption]);

export const limitsInForce = (): Limit[] => known(Object.values(game.settings.get(MODULE, "limits")).flat());

export const isLimited = (limit: Limit): boolean => limitsInForce().includes(limit);

export const describeLimit = (limit: Limit): string => t(`limit-${limit}`);

/** A check holds until one of these changes. Worlds have this text stored, so its form must not change. */
export const allVersions = (): string => `Keyhole ${game.modules.get(MODULE)!.version}, ${foundryVersions()}`;

export async function storeLimits(findings: readonly { id: string; limits: readonly Limit[] }[]): Promise<void> {
  const byAssumption = Object.fromEntries(
    findings.filter(({ limits }) => limits.length > 0).map(({ id, limits }) => [id, [...limits]]),
  );
  if (fingerprint(byAssumption) !== fingerprint(game.settings.get(MODULE, "limits")))
    await game.settings.set(MODULE, "limits", byAssumption);
}
