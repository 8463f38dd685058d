// The ways in that keepers and players share. docs/hosting/commands.md has the API for macros.
import type { Manner, Outcome } from "../../../schemas/wire/messages.ts";
import { ignoreStrayPresses } from "../../client/page/stray-presses.ts";
import { MODULE } from "../basics/settings.ts";
import { t } from "../basics/text.ts";
import { addToTokenHud } from "../platform/page.ts";
import { trueActorOf } from "../player/placeholder-actor.ts";
import { MANNERS } from "./draft-form.tsx";
import type { Draft } from "./draft.ts";

type Someone = Actor | TokenDocument | { document: TokenDocument };

interface Named {
  /** A player's browser has none for an NPC in the vault. */
  readonly actor: Actor | null;
  readonly token?: TokenDocument;
}

interface Options extends Pick<
  Draft,
  "using" | "opposing" | "dice" | "opposingDice" | "range" | "losses" | "isUnaware" | "isOpponentUnaware"
> {
  readonly manner?: Manner;
  readonly by?: Someone | readonly Someone[];
  readonly against?: Someone;
  readonly open?: boolean | "table";
}

type Call = Omit<Options, "by" | "against"> & { manner: Manner; by: Named[]; against?: Named };

interface Backend {
  readonly start: (call: Call) => Promise<string | null>;
  readonly outcomeOf: (id: string) => Outcome | null;
}

function named(someone: Someone): Named {
  const document = someone instanceof Actor || someone instanceof TokenDocument ? someone : someone.document;
  return document instanceof Actor ? { actor: document } : { actor: trueActorOf(document), token: document };
}

export function publishApi(backend: Backend): void {
  async function contest({ manner = "skill", by, against, ...rest }: Options = {}): Promise<string | null> {
    if (!MANNERS.includes(manner)) throw new Error(t("badManner", { manners: MANNERS }));
    const selected = canvas.ready ? canvas.tokens!.controlled : [];
    const callers = [by ?? (selected.length > 0 ? selected : (game.user.character ?? []))].flat().map(named);
    if (callers.length === 0 || callers.some(({ actor }) => actor === null)) throw new Error(t("selectFirst"));
    return backend.start({ ...rest, manner, by: callers, against: against && named(against) });
  }
  Object.assign(game.modules.get(MODULE)!, { api: Object.freeze({ contest, outcomeOf: backend.outcomeOf }) });
}

export function addHudButton(act: (token: TokenDocument) => void): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object?.document;
    if (!token || !trueActorOf(token)) return;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "control-icon",
      ariaLabel: t("contest"),
    });
    button.dataset.tooltip = "KEYHOLE.contest";
    button.append(Object.assign(document.createElement("i"), { className: "fa-solid fa-key" }));
    ignoreStrayPresses(button);
    button.addEventListener("click", () => act(token));
    addToTokenHud(element, button);
  });
}
