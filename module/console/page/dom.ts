import { withoutReordering } from "../../../schemas/wire/wording.ts";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Keeps the choice if it is still on offer, and leaves an unchanged list alone so that an open menu stays open. */
export function offer(
  select: HTMLSelectElement,
  choices: readonly (readonly [string, string])[],
  preferred?: string,
): void {
  const current = [...select.options].map(({ value, text }) => [value, text]);
  const options = choices.map(([value, label]) => new Option(withoutReordering(label), value));
  if (JSON.stringify(current) === JSON.stringify(options.map(({ value, text }) => [value, text]))) return;
  const kept = [select.value, preferred].find((wanted) => choices.some(([value]) => value === wanted));
  select.replaceChildren(...options);
  if (kept !== undefined) select.value = kept;
}

const NOTICE_MS = 4000;
const timers = new Map<string, number>();

/** Shows a message for a few seconds, or until the next. */
export function flash(id: "truth-notice" | "player-notice", message: string): void {
  byId(id).textContent = message;
  clearTimeout(timers.get(id));
  if (message !== "") timers.set(id, window.setTimeout(flash, NOTICE_MS, id, ""));
}
