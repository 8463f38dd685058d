import PQueue from "p-queue";

/** One task at a time. */
export class TaskQueue extends PQueue {
  constructor() {
    super({ concurrency: 1 });
  }

  /** Unlike `add`, it never starts the task before returning: the caller may be a hook, in the middle of a write. */
  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.add(() => Promise.resolve().then(task), { throwOnTimeout: true });
  }

  /** Returns a function that runs the task, unless a run of it is still waiting to begin. */
  merging(task: () => Promise<void>): () => Promise<void> {
    let waiting: Promise<void> | null = null;
    return () =>
      (waiting ??= this.run(() => {
        waiting = null;
        return task();
      }));
  }

  /** Resolves once the tasks so far have ended. Unlike `onIdle`, it does not wait for later ones. */
  flushed(): Promise<void> {
    return this.run(() => undefined);
  }
}

/** For work that may never end, such as a dialog of another package that nobody answers. */
export function withTimeout<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
  const { promise: hung, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error("it never finished")), milliseconds);
  return Promise.race([work, hung]).finally(() => clearTimeout(timer));
}
