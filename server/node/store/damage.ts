import { Refusal } from "../../basics/refusal.ts";

/** Stored data is not as it was written. The message is a cause, to which each caller adds how to restore. */
export class Damage extends Refusal {}

/** Returns the Damage in place of throwing it. */
export function damageIn(read: () => unknown): Damage | null {
  try {
    read();
    return null;
  } catch (error) {
    if (error instanceof Damage) return error;
    throw error;
  }
}

/** Ends at the first damage, and reports it. */
export function* upToDamage<Item>(items: Iterable<Item>, report: (damage: Damage) => void): Generator<Item> {
  try {
    yield* items;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    report(error);
  }
}

export const RESTORE_ADVICE =
  'Stop the server, if it is running, and run "keyhole restore" with any --data that it had';
