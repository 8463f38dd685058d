import { setImmediate } from "node:timers/promises";
import type { Clock } from "../ports/clock.ts";

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  pause: () => setImmediate(),
  after(ms, work) {
    // What keeps a server running is its port.
    const timer = setTimeout(work, ms).unref();
    return () => clearTimeout(timer);
  },
};
