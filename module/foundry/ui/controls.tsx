import type { JSX } from "preact";
import { toPixels } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../schemas/wire/messages.ts";
import { holdButton } from "../../client/page/stray-presses.ts";
import { inBackground, t } from "../basics/text.ts";
import type { Keeper } from "../keeper/keeper.ts";

export interface StageProps {
  readonly keeper: Keeper;
  readonly stage: string;
}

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

/** Pans the keeper's own canvas. A ping would be sent to every player. */
export const ShowMe = ({ at }: { at: Point }): JSX.Element => (
  <Button label={t("showFault")} act={() => canvas.animatePan({ x: toPixels(at.x), y: toPixels(at.y) })} />
);

export type Tone = "green" | "amber" | "red" | "grey";

/** Its colour is never alone: each light has words beside it. */
export const Light = ({ tone }: { tone: Tone }): JSX.Element => (
  <span class="keyhole-light" data-tone={tone} aria-hidden="true" />
);
