// The regions that players' tokens have entered, and that the authority has left to the keeper.
import type { Notice, TrueListenings } from "../../../../schemas/wire/messages.ts";
import { inBackground, notify, t } from "../../basics/text.ts";
import { sceneOfProtection } from "../../platform/documents.ts";
import type { Keeper } from "../keeper.ts";

/** "pauseGame" as "pause game". */
const inWords = (type: string): string =>
  type
    .split(".")
    .at(-1)!
    .replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Foundry and other modules name their own kinds of behaviour. */
function nameOfBehaviour(type: string): string {
  const key = `TYPES.RegionBehavior.${type}`;
  return game.i18n.has(key) ? game.i18n.localize(key) : inWords(type);
}

export function describeNotice({ protection, token, region, triggers, mapLoss }: Notice): string {
  if (mapLoss) return t(`mapLoss-${mapLoss}`, { scene: sceneOfProtection(protection)?.name ?? "" });
  const name = sceneOfProtection(protection)?.tokens.get(token)?.name ?? t("aShape");
  return t("regionEntered", { name, region, triggers: triggers.map(nameOfBehaviour) });
}

export class RegionNotices {
  shown: readonly Notice[] = [];
  private lastId = 0;

  constructor(private readonly keeper: Keeper) {}

  show(notices: readonly Notice[]): void {
    const { keeper } = this;
    this.shown = notices.filter(({ destination }) => destination === undefined);
    const fresh = this.shown.filter(({ id }) => id > this.lastId);
    this.lastId = notices.at(-1)?.id ?? 0;
    // On connecting, the tokens that they name are still on their way.
    for (const notice of fresh) inBackground(keeper.settled().then(() => notify("warn", describeNotice(notice))));
  }
}

/** A player waits for the keeper's word, and the Keyhole tab may be closed. */
export function announceListenings(before: TrueListenings | undefined, { listenings }: TrueListenings): void {
  for (const { id, name, push } of listenings.filter(({ isOver }) => !isOver)) {
    const earlier = before?.listenings.find((each) => each.id === id);
    if (push === "asked" && earlier?.push !== "asked") notify("warn", t("asksToPush", { name }));
    else if (before && (!earlier || earlier.isOver)) notify("info", t("listens", { name }));
  }
}
