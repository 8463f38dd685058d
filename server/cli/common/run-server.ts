// What `serve` and `demo` have in common.
import { isIPv6 } from "node:net";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { DEMO } from "../../../schemas/wire/routes.ts";
import type { Credentials } from "../../access/credentials.ts";
import type { PairingNews } from "../../access/pairing.ts";
import { keepViewsYoung } from "../../node/gc-tuning.ts";
import { JsonLogger, type LogLevel } from "../../node/monitoring/logger.ts";
import { startAuthority, type RunningServer, type ServerOptions } from "../../node/server.ts";
import type { StoredWorlds } from "../../node/worlds.ts";
import { printable } from "./text.ts";

/** Windows sends SIGBREAK for Ctrl+Break, and SIGHUP when the window is closed. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;
/** Lines are lost past this, so that a reader who has stopped reading cannot stop play. */
const LOG_BACKLOG_BYTES = 2 ** 20;
/** Longer than a shutdown takes, unless a picture is still being stored. */
const SHUTDOWN_MS = 2000;

/** The built program is one folder below it. */
export const DIST_DIR = fileURLToPath(new URL(/* @vite-ignore */ "..", import.meta.url));

export interface ListenOptions extends Pick<ServerOptions, "host" | "port" | "metricsPort" | "foundry"> {
  readonly logLevel?: LogLevel;
}

function originOf(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function wordsFor(news: PairingNews, credentials: Credentials): string {
  switch (news.kind) {
    case "next":
      return `A keeper has paired. The next pairing code is ${news.code}`;
    case "guessing":
      return `There have been too many wrong pairing codes. This longer one is never held back:\n  ${news.code}`;
    case "invitation": {
      const keeper = credentials.list(news.world).find(({ principal }) => principal.role === "keeper");
      return [
        `Someone wants to be a keeper of the existing world ${news.world}${keeper?.label ? `, ${printable(keeper.label)}` : ""}.`,
        "If that is you, or you know that the world is theirs, this code opens it:",
        `  ${news.code}`,
      ].join("\n");
    }
  }
}

/** On stderr. Someone at a terminal sees only faults there, and what is meant for them goes to stdout. */
function openLog(level: LogLevel = process.stderr.isTTY ? "error" : "info"): JsonLogger {
  const destination = pino.destination({ dest: 2, sync: false, maxLength: LOG_BACKLOG_BYTES });
  // As when the terminal has been closed, or the disk that takes the log is full.
  destination.on("error", () => undefined);
  return new JsonLogger(level, destination);
}

/** A later signal ends the process at once, but not one that comes soon: npm passes on a copy of each Ctrl+C. */
function askedToStop(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((stop) => {
    const onSignal = (): void => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > SHUTDOWN_MS) process.exit();
      stop();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  });
}

export async function runUntilStopped(
  options: ListenOptions,
  dataDir: string,
  prepare: (worlds: StoredWorlds) => void,
  greeting: (authority: RunningServer, origin: string) => string,
): Promise<void> {
  keepViewsYoung();
  const stopped = askedToStop();
  const authority = await startAuthority({
    ...options,
    dataDir,
    distDir: DIST_DIR,
    log: openLog(options.logLevel),
    prepare,
    onPairingNews: (news, credentials) => console.log(wordsFor(news, credentials)),
    onFreeze: (cause) =>
      console.log(cause === null ? "Play has resumed." : `Play is frozen until the data can be written: ${cause}`),
  });
  console.log(greeting(authority, originOf(options.host, authority.port)));
  await stopped;
  await authority.close();
  console.log("Keyhole has stopped.");
}

/** A credential and not a pairing code, so that the link works more than once. It ends with the process. */
export const demoLink = (page: string, credentials: Credentials): string =>
  `${page}#credential=${credentials.issue({ world: DEMO, principal: { role: "keeper" } })}`;
