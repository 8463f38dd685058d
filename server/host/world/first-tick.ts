// Which tick a world is at when it is opened.
import { TICK_MS, TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";

const TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND;

export const tickAt = (now: number, createdAt: number): number => Math.max(0, Math.ceil((now - createdAt) / TICK_MS));

/**
 * To go on from the log's last tick would tell players when something last happened, seen or not. So a world resumes
 * at the time's own tick or, if the machine's clock has been set back, at the next whole hour.
 */
export const tickToResumeAt = (byTime: number, lastLogged: number): number =>
  byTime >= lastLogged ? byTime : Math.ceil(lastLogged / TICKS_PER_HOUR) * TICKS_PER_HOUR;
