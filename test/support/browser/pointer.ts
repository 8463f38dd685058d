/**
 * Presses a button in the very task in which it comes under the resting pointer, however slow this machine is.
 * Resolves to a wait for that, which gives the button's `aria-disabled`.
 */
export async function pressAsItArrives(page, { x, y, width, height }, label) {
  const point = [x + width / 2, y + height / 2];
  await page.mouse.move(...point);
  await page.evaluate(
    ([at, wanted]) => {
      window.arrival = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          const button = document.elementFromPoint(...at).closest("button");
          if (button?.textContent !== wanted) return;
          observer.disconnect();
          button.click();
          resolve(button.ariaDisabled);
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    },
    [point, label],
  );
  return () => page.evaluate(() => arrival);
}
