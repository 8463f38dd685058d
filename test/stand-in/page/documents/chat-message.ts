// https://foundryvtt.com/api/v14/classes/foundry.documents.ChatMessage.html
import { Roll } from "../dice/roll.ts";
import { reactions } from "../state.ts";
import { Document, FILL } from "./document.ts";
import { PREPARE } from "./model.ts";

/** v13's roll modes by v14's names for them. */
export const ROLL_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" };

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  /** [inferred] An actor speaks through its token on the canvas, and with neither given, the user's own does. */
  static getSpeaker({ scene = canvas.scene, actor, token, alias }: any = {}) {
    const isChosen = actor || token;
    if (!isChosen) token = canvas.tokens?.controlled[0];
    if (!isChosen && !token) actor = game.user.character;
    token ??= actor?.token ?? actor?.getActiveTokens?.()[0];
    const held = token && "document" in token ? token.document : token;
    return {
      scene: (held?.parent ?? scene)?.id ?? null,
      token: held?.id ?? null,
      actor: (held?.actor ?? actor)?.id ?? null,
      alias: alias ?? (held ?? actor ?? game.user).name,
    };
  }
  static getSpeakerActor(speaker) {
    const token = game.scenes.get(speaker?.scene)?.tokens.get(speaker.token);
    return token?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }
  static getWhisperRecipients(name) {
    return game.users.filter((user) => (name === "GM" ? user.isGM : user.name === name));
  }
  static applyMode(data, mode = game.settings.get("core", "messageMode")) {
    const keepers = this.getWhisperRecipients("GM").map(({ id }) => id);
    const whisper = { public: [], self: [game.userId] }[mode] ?? (data.whisper?.length ? data.whisper : keepers);
    return Object.assign(data, { whisper, blind: mode === "blind" });
  }
  static applyRollMode(data, mode = "roll") {
    const wanted = mode === "roll" ? game.settings.get("core", "rollMode") : mode;
    return this.applyMode(data, Object.keys(ROLL_MODES).find((name) => ROLL_MODES[name] === wanted) ?? "public");
  }

  /** A user stands for their id, and a roll is stored as text. */
  [FILL]({ user: _old, ...source }) {
    const filled = { author: game.userId, timestamp: Date.now(), ...source };
    if (filled.whisper) filled.whisper = filled.whisper.map((user) => user._id ?? user);
    if (filled.rolls)
      filled.rolls = filled.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    return filled;
  }
  [PREPARE](field, value) {
    if (field === "rolls")
      return value.map((roll) => Roll.fromData(typeof roll === "string" ? JSON.parse(roll) : roll));
    return field === "author" ? (game.users.get(value) ?? null) : value;
  }

  get alias() {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }
  get speakerActor() {
    return this.constructor.getSpeakerActor(this.speaker);
  }
  get isAuthor() {
    return this._source.author === game.userId;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  /** A whisper reaches everyone, and is hidden only in drawing. */
  get visible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || this.isAuthor;
  }
  get isContentVisible() {
    return this.visible && (!this.blind || this.whisper.includes(game.userId));
  }
}

// [inferred] Each page looks for the speaker's token by its id.
reactions.push((action, message, _changes, { chatBubble }) => {
  if (action !== "create" || !(message instanceof ChatMessage) || !chatBubble || !canvas.ready) return;
  const token = canvas.tokens.get(message.speaker.token);
  if (token) void canvas.hud.bubbles.say(token, message.content);
});
