// The one actor behind every token whose true actor a player lacks. Foundry gives a token with no actor to every player
// (foundryvtt/foundryvtt#12832), and the CoC7 system reads the actor of each token on the canvas.
import type { Data } from "../../../schemas/documents.ts";
import { pushLocally } from "../platform/socket.ts";
import { isCoc7 } from "../system/version.ts";
import { t } from "../text.ts";
import { idFor } from "./local-ids.ts";

/** No token or door has the alias 0. */
export const PLACEHOLDER_ID = idFor(0);

/** Null for a token that has only the placeholder. */
export const trueActorOf = (token: TokenDocument | undefined): Actor | null =>
  (token?.actorId !== PLACEHOLDER_ID && token?.actor) || null;

/** CoC7 offers no container as a roller or a target. */
const typeOfPlaceholder = (): string | undefined =>
  isCoc7()
    ? "container"
    : Object.keys((game.system.documentTypes as Data).Actor as Data).find((type) => type !== "base");

let adding: Promise<void> | undefined;

/** It stays until the page is closed. With no permission on it, a player finds it in no list. */
export function addPlaceholderActor(author: string): Promise<void> {
  const data = { _id: PLACEHOLDER_ID, name: t("aShape"), type: typeOfPlaceholder(), ownership: { default: 0 } };
  return (adding ??= pushLocally(author, "Actor", "create", null, [data]));
}
