// What this browser keeps for one user of one world, such as their credential.
import { MODULE } from "./settings.ts";

// Client settings are shared by every world and user on one origin.
const slot = (): string => `${game.world.id} ${game.user.id}`;
const everyones = (): Record<string, KeyholeBrowserStore> =>
  JSON.parse(game.settings.get(MODULE, "private") || "{}") as Record<string, KeyholeBrowserStore>;

export const browserStore = (): KeyholeBrowserStore => everyones()[slot()] ?? {};

export async function storeInBrowser(change: KeyholeBrowserStore): Promise<void> {
  await game.settings.set(
    MODULE,
    "private",
    JSON.stringify({ ...everyones(), [slot()]: { ...browserStore(), ...change } }),
  );
}
