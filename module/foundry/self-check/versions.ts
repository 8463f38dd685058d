import { versions } from "../keeper/transfers.ts";
import { MODULE } from "../settings.ts";

/** A check holds until one of these changes. Worlds have this text stored, so its form must not change. */
export const allVersions = (): string => `Keyhole ${game.modules.get(MODULE)!.version}, ${versions()}`;
