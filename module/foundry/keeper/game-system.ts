// Keeps the game system's own work in a keeper's browser from going wrong over what is in the vault.
import { inBackground } from "../basics/text.ts";
import { protectionIdOn } from "../platform/documents.ts";
import { gameSystem } from "../systems/current.ts";
import type { VaultView } from "../systems/interface/game-system.ts";
import type { Keeper } from "./keeper.ts";

export const vaultViewOf = ({ mirror, guard }: Keeper): VaultView => ({
  isVaulted: (actorId) => mirror.holdersOf(actorId).length > 0,
  isUnsent: (messageId) => guard.unsentCards.has(messageId),
});

/** Returns what to call after each change in the keeper's browser. */
export function watchGameSystem(keeper: Keeper): () => void {
  gameSystem().secrecy.holdMigrationFor(() =>
    game.scenes
      .filter(
        ({ id }) =>
          protectionIdOn(id) !== undefined && !(keeper.isReady && keeper.replica.isShown(protectionIdOn(id)!)),
      )
      .map(({ name }) => name),
  );
  let reviewed = "";
  return () => {
    const vaulted = keeper.replica.active.flatMap(({ id, phase, actors }) =>
      phase === "protected" ? [id, actors] : [],
    );
    if (vaulted.join() === reviewed || !game.users.activeGM?.isSelf) return;
    reviewed = vaulted.join();
    inBackground(gameSystem().secrecy.closeCardsOnHold(vaultViewOf(keeper)));
  };
}
