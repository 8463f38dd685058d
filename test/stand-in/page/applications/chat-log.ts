// Core's chat log.
import { classOf } from "../documents/model.ts";
import { Hooks } from "../hooks.ts";
import { element, operationReactions } from "../state.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";
import { TextEditor } from "./text-editor.ts";

/** Speaks as the controlled token, whose scene, id, actor and name go into the message. */
export async function say(content) {
  const ChatMessage = classOf("ChatMessage");
  const speaker = ChatMessage.getSpeaker();
  if (!Hooks.call("chatMessage", ui.chat, content, { speaker, user: game.userId })) return undefined;
  return ChatMessage.create({ content, speaker }, { chatBubble: speaker.token !== null });
}

/**
 * The hook gets the message and its element (CoC7 hooks/render-chat-message-html.js). [inferred] The element is not in
 * the page yet, and old cards are drawn before `ready`.
 */
async function cardOf(message) {
  const { id, alias, flavor, content, isContentVisible } = message;
  const innerHTML = isContentVisible ? await TextEditor.enrichHTML(content) : "???";
  const card = element(
    "li",
    { className: "chat-message message flexcol", dataset: { messageId: id } },
    element(
      "header",
      { className: "message-header" },
      element("b", { className: "message-sender" }, alias),
      element("div", { className: "flavor-text", innerHTML: isContentVisible ? flavor : "" }),
    ),
    element("div", { className: "message-content", innerHTML }),
  );
  Hooks.callAll("renderChatMessageHTML", message, card, {});
  return card;
}

export class ChatLog extends AbstractSidebarTab {
  static tabName = "chat";
  #drawn = new WeakMap();

  get collection() {
    return game.messages;
  }

  /** https://foundryvtt.com/api/v14/classes/foundry.applications.sidebar.tabs.ChatLog.html#updatemessage */
  async updateMessage(message) {
    this.#drawn.delete(message);
    await this.render();
  }

  /** https://foundryvtt.com/api/v14/classes/foundry.applications.sidebar.tabs.ChatLog.html#postone */
  async postOne() {
    await this.render();
  }

  /** A card is drawn again only when its message changes. */
  async _renderHTML() {
    const cards = [];
    for (const message of game.messages.filter(({ visible }) => visible)) {
      const stamp = JSON.stringify(message);
      if (this.#drawn.get(message)?.stamp !== stamp) this.#drawn.set(message, { stamp, card: cardOf(message) });
      cards.push(await this.#drawn.get(message).card);
    }
    return cards;
  }
  _replaceHTML(cards, content) {
    if (!content.firstChild) {
      const input = element("input", { id: "chat-message", ariaLabel: "Chat" });
      input.onkeydown = ({ key }) => {
        if (key !== "Enter") return;
        say(input.value).catch(() => {});
        input.value = "";
      };
      content.append(element("ol", { className: "chat-log themed theme-light" }), input);
    }
    content.firstChild.replaceChildren(...cards);
    content.firstChild.scrollTop = content.firstChild.scrollHeight;
  }
}

operationReactions.push(({ type }) => {
  if (type === "ChatMessage") void ui.chat.render();
});
