import type { Reason } from "../../schemas/wire/messages.ts";
import { ErrorWithReason } from "../../schemas/wire/reasons.ts";

/** Bad input, as opposed to a bug. The message is one line for the person who gave it, and names the cause. */
export class Refusal extends ErrorWithReason {
  override name = "Refusal";
}

/** It says nothing about the command, which may be sent again. */
export class StorageFault extends Refusal {}

/** It will pass, so a client tries again by itself. */
export class Busy extends Refusal {
  constructor(
    reason: Reason,
    readonly seconds = 3,
  ) {
    super(reason);
  }
}

/** Controls, line breaks, and the marks that reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
export const escaped = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Quotes a user's text on one line. A backslash stays single, so that a Windows path can be pasted as it is shown. */
export const quoted = (text: string): string => escaped(JSON.stringify(text).replaceAll("\\\\", "\\"));

/** Returns a Refusal in place of throwing it. Bugs are still thrown. */
export function attempt<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function checkLimit(holder: string, count: number, { value, unit }: { value: number; unit: string }): void {
  if (count > value) throw new Refusal(`${holder} has ${count} ${unit}, and the limit is ${value}`);
}
