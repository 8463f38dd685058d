import { withoutReordering } from "../../../schemas/wire/wording.ts";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Strings become text nodes, so a name can never become markup. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children.map((child) => (typeof child === "string" ? withoutReordering(child) : child)));
  return created;
}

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
const timers = new WeakMap<HTMLElement, number>();

/** Shows a message for a few seconds, or until the next. */
export function flash(notice: HTMLElement, message: string): void {
  notice.textContent = message;
  clearTimeout(timers.get(notice));
  timers.set(
    notice,
    window.setTimeout(() => (notice.textContent = ""), NOTICE_MS),
  );
}

/** As `replaceChildren`, but one that is moved loses the focus, so those in the right place are left alone. */
export function showInOrder(list: HTMLElement, items: readonly Element[]): void {
  for (const gone of [...list.children].filter((item) => !items.includes(item))) gone.remove();
  for (const [index, item] of items.entries())
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
}
