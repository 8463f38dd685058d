// Why something was refused. It travels as a code with values, so that the module can say it in its user's language.
import { inEnglish, type TextKey } from "./english.ts";
import type { Reason } from "./messages.ts";

/** The language file has the sentence of each, under "reason-" and its code. */
export type ReasonCode = { [Key in TextKey]: Key extends `reason-${infer Code}` ? Code : never }[TextKey];

export function because(code: ReasonCode, values: Record<string, string | number> = {}, cause?: Reason): Reason {
  return {
    text: inEnglish(`reason-${code}`, { ...values, cause: cause?.text ?? "" }),
    code,
    values: Object.entries(values).map(([name, value]) =>
      typeof value === "number" ? { name, number: value } : { name, text: value },
    ),
    cause,
  };
}

/** For what only the command line or a faulty client can meet, and for the words of a library or the system. */
export const uncoded = (text: string): Reason => ({ text, values: [] });

export class ErrorWithReason extends Error {
  readonly reason: Reason;

  constructor(reason: Reason | string = "") {
    super(typeof reason === "string" ? reason : reason.text);
    this.reason = typeof reason === "string" ? uncoded(reason) : reason;
  }
}

export const reasonOf = (error: unknown): Reason =>
  error instanceof ErrorWithReason ? error.reason : uncoded((error as Error).message);
