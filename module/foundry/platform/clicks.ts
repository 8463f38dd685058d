import { notify } from "../text.ts";

/** Stops a press before its control hears of it, and says why. `whyNot` gives null to let it pass. */
export function refuseClicks(selector: string, whyNot: (control: HTMLElement) => string | null): void {
  const listener = (event: Event): void => {
    const control = event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
    const reason = control && whyNot(control);
    if (!reason) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click") notify("warn", reason);
  };
  for (const type of ["click", "dblclick"]) addEventListener(type, listener, { capture: true });
}

/** The second click of a double click would act again, or land on whatever button has taken the first one's place. */
export function ignoreSecondClicks(root: HTMLElement, selector = "button"): void {
  const listener = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest(selector)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  root.addEventListener("click", listener, { capture: true });
}
