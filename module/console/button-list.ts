import { watchPointer } from "./pointed-at.ts";

/** Buttons, or rows that have them. Under the pointer each keeps its place, and new ones wait at the end. */
export class ButtonList {
  private items: readonly HTMLElement[] = [];
  private readonly isPointedAt: () => boolean;

  constructor(private readonly list: HTMLElement) {
    this.isPointedAt = watchPointer(list, () => this.show(this.items));
  }

  show(items: readonly HTMLElement[]): void {
    const { list } = this;
    this.items = items;
    const wanted = new Set<Element>(items);
    for (const gone of [...list.children].filter((item) => !wanted.has(item))) {
      if (this.isPointedAt()) gone.toggleAttribute("inert", true);
      else gone.remove();
    }
    for (const item of items) item.inert = false;
    if (this.isPointedAt()) return list.append(...items.filter((item) => item.parentNode !== list));
    // One that is moved loses the focus, so those in the right place are left alone.
    items.forEach(
      (item, index) => list.children[index] === item || list.insertBefore(item, list.children[index] ?? null),
    );
  }
}
