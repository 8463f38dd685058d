// Work that stores something is a generator, which yields each write and goes on once that is durable. So one text serves
// a store that answers at once, as lmdb does, and one that answers later, and worlds can share a sync of the disk.
import { Refusal } from "./refusal.ts";

/** Returns, or resolves, once it is durable. Throws, or rejects, having stored nothing. */
type Write = () => void | Promise<void>;

/** The failure of a write is thrown where it was yielded. */
export type Committing<Result = void> = Generator<Write, Result, void>;

const resumeAfter = (written: Promise<void>, work: Committing): Promise<void> =>
  written.then(
    () => commitAlone(work),
    (error: unknown) => commitAlone(work, work.throw(error)),
  );

/** Returns a promise only if a write does. */
export function commitAlone(work: Committing, step = work.next()): void | Promise<void> {
  while (!step.done) {
    let written;
    try {
      written = step.value();
    } catch (error) {
      step = work.throw(error);
      continue;
    }
    if (written instanceof Promise) return resumeAfter(written, work);
    step = work.next();
  }
}

/**
 * `together` makes writes that answer at once into one commit. If that fails each is tried alone, so that one world
 * cannot freeze another. A write that answers later is no part of it, and its work goes on alone.
 */
export function commitTogether(works: readonly Committing[], together: (write: () => void) => void): void {
  const waiting = new Map<Committing, IteratorYieldResult<Write>>();
  for (const work of works) {
    const step = work.next();
    if (!step.done) waiting.set(work, step);
  }
  if (waiting.size === 0) return;
  try {
    together(() => {
      for (const [work, { value: write }] of waiting) {
        const written = write();
        if (written instanceof Promise && waiting.delete(work)) void resumeAfter(written, work);
      }
    });
  } catch {
    return waiting.forEach((step, work) => void commitAlone(work, step));
  }
  commitTogether([...waiting.keys()], together);
}

/** Work that has no write of its own, but must wait for those before it. */
export function* withoutWrites(work: () => void): Committing {
  yield* [];
  work();
}

/** Returns a Refusal in place of throwing it. */
export function* attemptCommit<Result>(work: Committing<Result>): Committing<Result | Refusal> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Keeps work in order: what comes during a write is done after it, by whoever waits for that write. */
export class CommitQueue {
  private readonly works: Committing[] = [];

  get size(): number {
    return this.works.length;
  }

  *add(work: Committing): Committing {
    if (this.works.push(work) > 1) return;
    try {
      for (; this.size > 0; this.works.shift()) yield* this.works[0]!;
    } finally {
      this.works.length = 0;
    }
  }
}
