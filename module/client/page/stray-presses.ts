// Guards buttons against double clicks, repeating keys, and presses that were meant for the button that was there before.

/** Long enough to notice that a button has changed, and to let go of a press that was meant for the last one. */
const NOTICING_MS = 700;
/** A hand that rests on the mouse moves it this far. */
const TREMOR_PX = 4;

const holds = new WeakMap<Element, number>();

/**
 * The button looks and reads as unavailable meanwhile. It is not disabled, so that it keeps the focus.
 * One that is unavailable for a reason of its own says so with `data-idle`.
 */
export function holdButton(button: Element, until: Promise<unknown>): void {
  const count = (change: number): void => {
    holds.set(button, (holds.get(button) ?? 0) + change);
    button.ariaDisabled = String(holds.get(button)! > 0 || button.matches("[data-idle=true]"));
  };
  const release = (): void => count(-1);
  count(1);
  until.then(release, release);
}

/** Ignores the second click of a double click, an Enter that is kept down, and any click on a button that is held. */
export function ignoreStrayPresses(root: HTMLElement, selector = "button"): void {
  const ignore = (event: Event, isRepeat: boolean): void => {
    const control = (event.target as Element).closest(selector);
    if (!control || !(isRepeat || (event.type === "click" && holds.get(control)))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  root.addEventListener("click", (event) => ignore(event, event.detail > 1), { capture: true });
  root.addEventListener("keydown", (event) => ignore(event, event.repeat && event.key === "Enter"), { capture: true });
}

interface Pointed {
  readonly x: number;
  readonly y: number;
  readonly button: Element | null;
  readonly label: string | undefined;
  readonly scrolled: number;
}

let pointed: Pointed | undefined;
let pressedAt = -Infinity;
let letGo: (() => void) | undefined;

const scrollOf = (element: Element | null): number =>
  element ? element.scrollTop + scrollOf(element.parentElement) : 0;

const buttonAt = (target: EventTarget | null): Element | null =>
  target instanceof Element ? target.closest("[data-keyhole-root] button") : null;

function pointedAt(x: number, y: number, target: EventTarget | null): Pointed {
  const button = buttonAt(target);
  // Reading a scroll position forces a layout, so it is done only inside Keyhole's own panels.
  const isOurs = target instanceof Element && target.closest("[data-keyhole-root]") !== null;
  return { x, y, button, label: button?.textContent ?? undefined, scrolled: isOurs ? scrollOf(target) : 0 };
}

export function watchPointer(): void {
  const follow = ({ clientX: x, clientY: y, target }: PointerEvent): void => {
    if (pointed && Math.hypot(x - pointed.x, y - pointed.y) <= TREMOR_PX) return;
    pointed = pointedAt(x, y, target);
    letGo?.();
  };
  addEventListener("pointermove", follow, { capture: true });
  addEventListener("keydown", () => letGo?.(), { capture: true });
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    const note = ({ target }: Event): void => {
      const isOnButton = type === "pointerdown" && buttonAt(target) !== null;
      pressedAt = isOnButton ? performance.now() : -Infinity;
    };
    addEventListener(type, note, { capture: true });
  }
}

/** A button that moved now would lose the press. */
export const isButtonDown = (): boolean => performance.now() - pressedAt < NOTICING_MS;

function holdNewButton(): void {
  const before = pointed;
  if (!before) return;
  pointed = pointedAt(before.x, before.y, document.elementFromPoint(before.x, before.y));
  if (pointed.button === before.button && pointed.label === before.label) return;
  letGo?.();
  // One that has been scrolled there is no surprise.
  if (!pointed.button || pointed.scrolled !== before.scrolled) return;
  const noticed = new Promise<void>((resolve) => {
    letGo = resolve;
    setTimeout(resolve, NOTICING_MS);
  });
  holdButton(pointed.button, noticed);
}

/**
 * A button that comes under a resting pointer waits a moment before it takes a press. This needs `watchPointer`, and
 * counts only buttons inside a `data-keyhole-root`.
 */
export function holdNewButtonsIn(root: HTMLElement): void {
  new MutationObserver(holdNewButton).observe(root, { subtree: true, childList: true, characterData: true });
}
