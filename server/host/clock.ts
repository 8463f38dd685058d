import { TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";

export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Ticks that one world has held up are made up, so that the others lose none. */
const CATCH_UP_MS = 1000;
const TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND;

export const tickAt = (now: number, createdAt: number): number => Math.max(0, Math.ceil((now - createdAt) / TICK_MS));

/**
 * To go on from the log's last tick would tell players when something last happened, seen or not. So a room resumes
 * at the time's own tick or, if the machine's clock has been set back, at the next whole hour.
 */
export const tickToResumeAt = (byTime: number, lastLogged: number): number =>
  byTime >= lastLogged ? byTime : Math.ceil(lastLogged / TICKS_PER_HOUR) * TICKS_PER_HOUR;

/** Calls `tick` at the tick rate without drift, and never runs ahead of the time. Returns a function that stops it. */
export function startClock(tick: (isLate: boolean) => void): () => void {
  let due = performance.now() + TICK_MS;
  let timer = setTimeout(function run() {
    tick(performance.now() - due > TICK_MS);
    // After a longer stall, such as a laptop's sleep, the rest are let go.
    due = Math.max(due + TICK_MS, performance.now() - CATCH_UP_MS);
    timer = setTimeout(run, Math.max(0, due - performance.now()));
  }, TICK_MS);
  return () => clearTimeout(timer);
}
