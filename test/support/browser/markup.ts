import { expect } from "vitest";

/** It breaks out of an attribute too, and has what a template or a replacement might expand. */
export const marked = (name) => `${name}"'><i data-planted>&amp;{name}$&</i>`;

/** Returns a check that none of that has been an element of the page, however briefly. */
export async function watchForMarkup(page) {
  await page.evaluate(() => {
    window.planted = [];
    const look = () =>
      planted.push(...[...document.querySelectorAll("[data-planted]")].map((each) => each.parentElement.outerHTML));
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    look();
  });
  return async () => expect(await page.evaluate(() => planted.slice(0, 3))).toEqual([]);
}

/** Waits until each name is there, letter for letter. */
export async function showsAsText(locator, ...names) {
  for (const name of names)
    await expect.poll(async () => (await locator.allTextContents()).join()).toContain(marked(name));
}
