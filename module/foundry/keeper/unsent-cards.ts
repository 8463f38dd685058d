// Chat cards that the guard keeps from Foundry. They are stored in the keeper's browser, so that a reload loses none.
import { createStore, del, set, values, type UseStore } from "idb-keyval";
import type { Data } from "../../../schemas/documents.ts";
import { inBackground } from "../text.ts";

interface ChatLog {
  postOne(card: ChatMessage, options: { before?: string }): Promise<void>;
}

/** Puts a card in its place by time, with none of the sounds, dice and hooks of a new one. */
async function insert(data: Data): Promise<void> {
  const card = new ChatMessage.implementation(data as never) as ChatMessage.Stored;
  const later = game.messages.filter(({ timestamp }) => timestamp! > card.timestamp!);
  for (const { id } of later) game.messages.delete(id);
  for (const each of [card, ...later]) game.messages.set(each.id, each);
  // The log draws older ones itself, as it is scrolled.
  if (later.length < CONFIG.ChatMessage.batchSize)
    await (ui.chat as unknown as ChatLog).postOne(card, { before: later[0]?.id });
}

export class UnsentCards {
  private readonly ids = new Set<string>();
  private readonly store: UseStore = createStore(`keyhole cards ${game.world.id} ${game.user.id}`, "cards");
  private isRestored = false;

  start(): void {
    const keep = (card: ChatMessage): void => {
      if (this.has(card.id!)) inBackground(set(card.id!, card.toObject(), this.store));
    };
    Hooks.on("createChatMessage", keep);
    Hooks.on("updateChatMessage", keep);
    Hooks.on("deleteChatMessage", ({ id }) => {
      if (this.has(id!)) inBackground(del(id!, this.store));
    });
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(id: string): void {
    this.ids.add(id);
  }

  /** Once the vault's actors are there, since the game system reads them as it draws a card. */
  async restore(): Promise<void> {
    if (this.isRestored) return;
    this.isRestored = true;
    const cards = (await values<Data>(this.store)).filter(({ _id }) => !this.has(_id as string));
    for (const data of cards.toSorted((one, other) => Number(one.timestamp) - Number(other.timestamp))) {
      this.add(data._id as string);
      await insert(data);
    }
  }
}
