// The system updates the actors that a keeper's browser holds, once for each of its versions (coc7/apps/updater.js).
import { t } from "../../basics/text.ts";
import { refuseClicks } from "../../platform/page.ts";

/** Skipping it loses nothing: the system asks again at the next load. `missingScenes` are protected and not loaded. */
export function holdUpdateFor(missingScenes: () => string[]): void {
  refuseClicks("dialog [data-action=ok]", (button) => {
    const dialog = foundry.applications.instances.get(button.closest("dialog")!.id);
    const names = dialog?.options.window.title === "CoC7.Migrate.Title" ? missingScenes() : [];
    return names.length > 0 ? t("updateWaits", { names }) : null;
  });
}
