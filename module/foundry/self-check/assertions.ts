// What both halves of the self-check try their assumptions with.
import type { Limit } from "./limits.ts";

export class NotChecked extends Error {}

/** An assumption does not hold, and these rest on the part that failed. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly limits: readonly Limit[],
  ) {
    super(message);
  }
}

/** Without a limit, a failure has the one that its assumption names. */
export function assert(condition: unknown, otherwise: string, limit?: Limit): asserts condition {
  if (!condition) throw limit ? new Failure(otherwise, [limit]) : new Error(otherwise);
}

/** Another package may throw anything. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Tries every part, so that a failure turns off only its own. */
export async function tryEach(parts: readonly (readonly [Limit, () => Promise<void>])[]): Promise<void> {
  const failures: Failure[] = [];
  for (const [limit, part] of parts) {
    await part().catch((error: unknown) =>
      failures.push(error instanceof Failure ? error : new Failure(messageOf(error), [limit])),
    );
  }
  if (failures.length === 0) return;
  const reasons = new Set(failures.map(({ message }) => message));
  const limits = failures.flatMap((failure) => failure.limits);
  throw new Failure([...reasons].join("; "), limits);
}

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** For what Foundry finishes in its own time. Gives up after about five seconds. */
export async function waitUntil(condition: () => unknown): Promise<boolean> {
  for (let turns = 0; !condition() && turns < 100; turns++) await pause(50);
  return Boolean(condition());
}
