import { Refusal } from "./refusal.ts";

/** A refusal that will pass, so a client tries again by itself. */
export class Busy extends Refusal {
  constructor(
    message: string,
    readonly seconds = 3,
  ) {
    super(message);
  }
}
