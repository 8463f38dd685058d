// The log takes only the fields named here, and none of them can hold a secret or anything of a scene.
import { pino, type DestinationStream, type Logger } from "pino";
import { RateLimit } from "../../access/rate-limit.ts";

const NOISE_LINES_PER_MINUTE = 60;

export type LogLevel = "info" | "warn" | "error" | "silent";

export interface Facts {
  readonly world?: string;
  readonly role?: string;
  /** Its id. */
  readonly credential?: string;
  readonly address?: string;
  /** In Keyhole's own words, and never a client's or a document's. */
  readonly reason?: string;
  readonly port?: number;
  readonly ms?: number;
}

/** An error's message may quote whatever was being read, so only its kind and its place are kept. */
function traceOf(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = "", code } = error as NodeJS.ErrnoException;
  const start = stack.indexOf(message);
  const lines = start < 0 ? [] : stack.slice(start + message.length).split("\n");
  return { type: name, code, stack: lines.filter((line) => line.startsWith("    at ")).map((line) => line.trim()) };
}

export class Log {
  private readonly logger: Logger;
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

  /** Something that a stranger can bring about at will, and so must not be able to fill a disk with. */
  noise(message: string, facts: Facts): void {
    void this.noises.take(message).then((wait) => wait === 0 && this.logger.warn(facts, message));
  }

  fault(message: string, error: unknown, facts: Facts = {}): void {
    void this.noises
      .take(`${message} ${facts.world}`)
      .then((wait) => wait === 0 && this.logger.error({ ...facts, error: traceOf(error) }, message));
  }
}
