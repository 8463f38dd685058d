import type { JSX } from "preact";
import { holdButton } from "../../client/page/stray-presses.ts";
import { inBackground } from "../basics/text.ts";

interface ButtonProps {
  label: string;
  act: () => Promise<unknown> | void;
  disabled?: boolean;
}

/** It takes no press until its last one has been answered. */
export function Button({ label, act, disabled }: ButtonProps): JSX.Element {
  const press = ({ currentTarget }: { currentTarget: Element }): void => {
    const answered = Promise.resolve().then(act);
    holdButton(currentTarget, answered);
    inBackground(answered);
  };
  return (
    <button type="button" disabled={disabled} onClick={press}>
      {label}
    </button>
  );
}

export type Tone = "green" | "amber" | "red" | "grey";

/** Its colour is never alone: each light has words beside it. */
export const Light = ({ tone }: { tone: Tone }): JSX.Element => (
  <span class="keyhole-light" data-tone={tone} aria-hidden="true" />
);
