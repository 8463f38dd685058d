// The one actor behind every token whose true actor a player lacks. Foundry gives a token with no actor to every player
// (foundryvtt/foundryvtt#12832), and the CoC7 system reads the actor of each token on the canvas.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { t } from "../basics/text.ts";
import { aKeeperId, isAnyProtected, isMissingActor } from "../platform/documents.ts";
import { idFor } from "../platform/local-ids.ts";
import { extendGetter } from "../platform/patches.ts";
import { applyLocally } from "../platform/socket/local-writes.ts";
import { isCoc7 } from "../systems/coc7/version.ts";

/** No token or door has the alias 0. */
export const PLACEHOLDER_ID = idFor(0);

/** Null for a token that has only the placeholder. */
export const trueActorOf = (token: TokenDocument | undefined): Actor | null =>
  (token?.actor?.id !== PLACEHOLDER_ID && token?.actor) || null;

/** CoC7 offers no container as a roller or a target. */
const typeOfPlaceholder = (): string | undefined =>
  isCoc7()
    ? "container"
    : Object.keys((game.system.documentTypes as Data).Actor as Data).find((type) => type !== "base");

let adding: Promise<void> | undefined;

/** It stays until the page is closed. With no permission on it, a player finds it in no list. */
export function addPlaceholderActor(): Promise<void> {
  const data = { _id: PLACEHOLDER_ID, name: t("aShape"), type: typeOfPlaceholder(), ownership: { default: 0 } };
  return (adding ??= applyLocally(aKeeperId(), "Actor", "create", null, [data]));
}

/** A vaulted NPC's token on an open scene is Foundry's own, and names an actor that this browser lacks. */
export function lendPlaceholderActor(): void {
  extendGetter<TokenDocument>(CONFIG.Token.documentClass.prototype, "actor", ({ actorId }) =>
    isMissingActor(actorId) ? game.actors.get(PLACEHOLDER_ID) : null,
  );
  // The player's self-check reports a Foundry that takes no local documents.
  const add = (): void => void (isAnyProtected() && addPlaceholderActor().catch(() => undefined));
  Hooks.on("updateScene", add);
  add();
}
