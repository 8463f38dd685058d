// Keeps the game system's own work in a keeper's browser from going wrong over what is in the vault.
import { inBackground } from "../basics/text.ts";
import { protectionIdOn } from "../platform/documents.ts";
import { closeOpposedCardsOnHold, type VaultView } from "../systems/coc7/chat-cards.ts";
import { holdUpdateFor } from "../systems/coc7/updater.ts";
import type { Keeper } from "./keeper.ts";

export const vaultViewOf = ({ mirror, guard }: Keeper): VaultView => ({
  isVaulted: (actorId) => mirror.holdersOf(actorId).length > 0,
  isUnsent: (messageId) => guard.unsentCards.has(messageId),
});

/** Returns what to call after each change in the keeper's browser. */
export function watchGameSystem(keeper: Keeper): () => void {
  holdUpdateFor(() =>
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
    inBackground(closeOpposedCardsOnHold(vaultViewOf(keeper)));
  };
}
