import { expect, test } from "vitest";
import { TaskQueue } from "../../../module/foundry/basics/task-queue.ts";

test("a task starts after its caller has gone on, and one that fails holds up no other", async () => {
  const [queue, done] = [new TaskQueue(), []];
  const failing = queue.run(() => {
    done.push("first");
    throw new Error("no");
  });
  void queue.run(() => done.push("second"));
  done.push("caller");
  await expect(failing).rejects.toThrow("no");
  await queue.flushed();
  expect(done).toEqual(["caller", "first", "second"]);
});

test("requests that come before a task has begun are merged, and a later one runs it again", async () => {
  const queue = new TaskQueue();
  let runs = 0;
  const request = queue.merging(async () => void (++runs === 1 && request()));
  await Promise.all([request(), request(), request()]);
  await queue.onIdle();
  expect(runs).toBe(2);
});
