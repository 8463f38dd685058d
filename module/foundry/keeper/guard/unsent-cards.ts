// Chat cards that the guard keeps from Foundry. They are stored in the keeper's browser, so that a reload loses none.
import { createStore, del, set, values, type UseStore } from "idb-keyval";
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { inBackground } from "../../basics/text.ts";
import { insertCard, redrawCard } from "../../platform/chat.ts";

interface Kept {
  readonly data: Data;
  /** Foundry has the card, and lacks some change to it. */
  readonly isChange: boolean;
}

export class UnsentCards {
  /** By id: whether only a change was kept back. */
  private readonly kept = new Map<string, boolean>();
  private readonly store: UseStore = createStore(`keyhole cards ${game.world.id} ${game.user.id}`, "cards");
  private isRestored = false;

  constructor() {
    const keep = (card: ChatMessage): void => {
      const isChange = this.kept.get(card.id!);
      if (isChange !== undefined) inBackground(set(card.id!, { data: card.toObject(), isChange }, this.store));
    };
    Hooks.on("createChatMessage", keep);
    Hooks.on("updateChatMessage", keep);
    Hooks.on("deleteChatMessage", ({ id }) => {
      if (this.kept.has(id!)) inBackground(del(id!, this.store));
    });
  }

  /** Whether Foundry lacks the card altogether. */
  has(id: string): boolean {
    return this.kept.get(id) === false;
  }

  add(id: string, isChange: boolean): void {
    if (!this.kept.has(id)) this.kept.set(id, isChange);
  }

  /** Once the vault's actors are there, since the game system reads them as it draws a card. */
  async restore(): Promise<void> {
    if (this.isRestored) return;
    this.isRestored = true;
    const cards = (await values<Kept>(this.store)).filter(({ data }) => !this.kept.has(data._id as string));
    cards.sort((one, other) => Number(one.data.timestamp) - Number(other.data.timestamp));
    for (const { data, isChange } of cards) {
      const id = data._id as string;
      this.add(id, isChange);
      const shown = game.messages.get(id);
      if (!isChange) await insertCard(data);
      else if (!shown) await del(id, this.store);
      else {
        shown.updateSource(data as never, { recursive: false });
        await redrawCard(shown);
      }
    }
  }
}
