import { TICK_MS } from "../../../schemas/limits/quantities.ts";
import type { Clock } from "../../ports/clock.ts";

/** Ticks that one world has held up are made up, so that the others lose none. */
const CATCH_UP_MS = 1000;

/** Calls `tick` at the tick rate without drift, and never runs ahead of the time. Returns a function that stops it. */
export function startTicker(tick: (isLate: boolean) => void, clock: Clock): () => void {
  let due = clock.elapsed() + TICK_MS;
  let cancel = clock.after(TICK_MS, function run() {
    tick(clock.elapsed() - due > TICK_MS);
    // After a longer stall, such as a laptop's sleep, the rest are let go.
    due = Math.max(due + TICK_MS, clock.elapsed() - CATCH_UP_MS);
    cancel = clock.after(Math.max(0, due - clock.elapsed()), run);
  });
  return () => cancel();
}
