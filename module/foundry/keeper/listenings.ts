import type { TrueListenings } from "../../../schemas/wire/messages.ts";
import { notify, t } from "../text.ts";

/** A player waits for the keeper's word, and the Keyhole tab may be closed. */
export function announceListenings(before: TrueListenings | undefined, { listenings }: TrueListenings): void {
  for (const { id, name, push } of listenings.filter(({ isOver }) => !isOver)) {
    const earlier = before?.listenings.find((each) => each.id === id);
    if (push === "asked" && earlier?.push !== "asked") notify("warn", t("asksToPush", { name }));
    else if (before && (!earlier || earlier.isOver)) notify("info", t("listens", { name }));
  }
}
