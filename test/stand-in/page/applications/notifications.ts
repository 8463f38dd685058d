import { i18n } from "../i18n.ts";
import { element } from "../state.ts";
import { strict } from "../strict.ts";

/**
 * A message is markup (https://foundryvtt.com/api/v14/interfaces/foundry.NotificationOptions.html). Here it stays for
 * as long as the page, so that a test can read it. A progress bar is not shown.
 */
const notifier =
  (type) =>
  (message, { localize = false, format, escape = true, progress = false }: any = {}) => {
    const shown = ([key, value]) => [key, escape ? element("p", {}, String(value)).innerHTML : value];
    const values = format && Object.fromEntries(Object.entries(format).map(shown));
    const innerHTML = format ? i18n.format(message, values) : localize ? i18n.localize(message) : String(message);
    const shownNow = element("li", { className: `notification ${type}`, innerHTML });
    if (!progress) document.querySelector("#notifications").append(shownNow);
    return { update() {}, remove() {} };
  };

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  warn: notifier("warning"),
  error: notifier("error"),
});
