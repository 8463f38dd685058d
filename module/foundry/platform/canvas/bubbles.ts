// No two browsers have one id for an investigator's token in a protected scene, so each finds the speaker by its actor.
import { inBackground } from "../../basics/text.ts";
import { protectionIdOn, viewedSceneId } from "../documents.ts";

type Hud = { bubbles: { say(token: Token, text: string): Promise<unknown> } };

export function showSpeechBubbles(): void {
  Hooks.on("createChatMessage", (message, options) => {
    const { scene, token, actor } = message.speaker;
    const isHere = canvas.ready && scene === viewedSceneId() && protectionIdOn(scene) !== undefined;
    // Foundry shows the bubble itself where it has that token.
    if (!(options as { chatBubble?: boolean }).chatBubble || !isHere || canvas.tokens!.get(token ?? "")) return;
    const speaker = canvas.tokens!.placeables.find(({ document }) => actor && document.actorId === actor);
    if (speaker && message.isContentVisible)
      inBackground((canvas.hud as unknown as Hud).bubbles.say(speaker, message.content));
  });
}
