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

  /** Resolves once the tasks so far have ended. Unlike `onIdle`, it does not wait for later ones. */
  flushed(): Promise<void> {
    return this.run(() => undefined);
  }
}
