import { pino, type DestinationStream, type Logger as Pino } from "pino";
import { RateLimit } from "../../access/rate-limit.ts";
import type { Facts, Logger } from "../../ports/logger.ts";

const NOISE_LINES_PER_MINUTE = 60;

export type LogLevel = "info" | "warn" | "error" | "silent";

/** An error's message may quote whatever was being read, so only its kind and its place are kept. */
function traceOf(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = "", code } = error as NodeJS.ErrnoException;
  const start = stack.indexOf(message);
  const lines = start < 0 ? [] : stack.slice(start + message.length).split("\n");
  return { type: name, code, stack: lines.filter((line) => line.startsWith("    at ")).map((line) => line.trim()) };
}

export class JsonLogger implements Logger {
  private readonly logger: Pino;
  private readonly noises = new RateLimit(NOISE_LINES_PER_MINUTE);

  constructor(level: LogLevel, destination: DestinationStream) {
    this.logger = pino(
      {
        level,
        base: null,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      destination,
    );
  }

  event(message: string, facts: Facts = {}): void {
    this.logger.info(facts, message);
  }

  noise(message: string, facts: Facts): void {
    void this.noises.take(message).then((wait) => wait === 0 && this.logger.warn(facts, message));
  }

  fault(message: string, error: unknown, facts: Facts = {}): void {
    void this.noises
      .take(`${message} ${facts.world}`)
      .then((wait) => wait === 0 && this.logger.error({ ...facts, error: traceOf(error) }, message));
  }
}
