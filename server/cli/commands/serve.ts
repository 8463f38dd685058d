import { mkdtempSync, rmSync } from "node:fs";
import { isIPv6 } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { TITLE } from "../../../demo/plan.ts";
import { DEMO, PREFIX } from "../../../schemas/wire/routes.ts";
import { CONSOLE } from "../../../schemas/wire/messages.ts";
import type { Credentials } from "../../access/credentials.ts";
import type { PairingNews } from "../../access/pairing.ts";
import { quoted } from "../../basics/refusal.ts";
import { sceneOfStage } from "../../game/truth/state.ts";
import { keepViewsYoung } from "../../node/gc-tuning.ts";
import type { StoredWorlds } from "../../node/worlds.ts";
import { startAuthority, type RunningServer } from "../../node/server.ts";
import { JsonLogger, type LogLevel } from "../../node/monitoring/logger.ts";
import { printable } from "./credentials.ts";
import { houseIn } from "../house.ts";
import { openInConsole } from "../../node/demo.ts";
import type { StandaloneScene } from "../../standalone/scene.ts";

/** Windows sends SIGBREAK for Ctrl+Break, and SIGHUP when the window is closed. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;
/** Lines are lost past this, so that a reader who has stopped reading cannot stop play. */
const LOG_BACKLOG_BYTES = 2 ** 20;
/** Longer than a shutdown takes, unless a picture is still being stored. */
const PATIENCE_MS = 2000;

export interface Hosting {
  readonly host: string;
  readonly port: number;
  readonly distDir: string;
  readonly metricsPort?: number;
  readonly foundry?: string;
  readonly logLevel?: LogLevel;
}

function originOf(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function offerToConsole(worlds: StoredWorlds, scene: StandaloneScene): void {
  const live = worlds.open(CONSOLE);
  const stage = live.world.truth.stages.get(CONSOLE);
  if (stage === undefined) openInConsole(live, scene);
  else console.log(`The data folder already holds ${quoted(sceneOfStage(stage).name)}, so --scene was not used.`);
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
      if (performance.now() - firstAt > PATIENCE_MS) process.exit();
      stop();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  });
}

async function runUntilStopped(
  hosting: Hosting,
  dataDir: string,
  prepare: (worlds: StoredWorlds) => void,
  greeting: (authority: RunningServer, origin: string) => string,
): Promise<void> {
  keepViewsYoung();
  const stopped = askedToStop();
  const authority = await startAuthority({
    ...hosting,
    dataDir,
    log: openLog(hosting.logLevel),
    prepare,
    onPairingNews: (news, credentials) => console.log(wordsFor(news, credentials)),
    onFreeze: (cause) =>
      console.log(cause === null ? "Play has resumed." : `Play is frozen until the data can be written: ${cause}`),
  });
  console.log(greeting(authority, originOf(hosting.host, authority.port)));
  await stopped;
  await authority.close();
  console.log("Keyhole has stopped.");
}

/** A credential and not a pairing code, so that the link works more than once. It ends with the process. */
const demoLink = (page: string, credentials: Credentials): string =>
  `${page}#credential=${credentials.issue({ world: DEMO, principal: { role: "keeper" } })}`;

export function serve(hosting: Hosting, dataDir: string, scene: StandaloneScene | null): Promise<void> {
  const consoleAt = (origin: string): string => `${origin}${hosting.foundry ? PREFIX : ""}/`;
  const prepare = (worlds: StoredWorlds): void => {
    worlds.demo = houseIn(hosting.distDir);
    if (scene) offerToConsole(worlds, scene);
  };
  return runUntilStopped(hosting, dataDir, prepare, ({ pairing, credentials, metricsPort, foundryFault }, origin) =>
    [
      "Keyhole is running. Press Ctrl+C to stop it.",
      "",
      `  Install link  ${origin}/module.json`,
      "                Paste it in Foundry, under Add-on Modules, Install Module.",
      `  Pairing code  ${pairing.code}`,
      "                Type it in your world's Keyhole tab.",
      `  Demo link     ${demoLink(consoleAt(origin), credentials)}`,
      "                Open it to try Keyhole without Foundry.",
      "",
      ...(scene === null ? [] : [`  Console       ${consoleAt(origin)}`]),
      ...(hosting.foundry ? [`  Foundry       ${origin}/ leads to ${hosting.foundry}`] : []),
      ...(metricsPort === undefined ? [] : [`  Metrics       http://127.0.0.1:${metricsPort}/metrics`]),
      `  Data folder   ${dataDir}`,
      ...(foundryFault ? [foundryFault] : []),
    ].join("\n"),
  );
}

export async function demo(hosting: Hosting, scene: StandaloneScene | null): Promise<void> {
  const prepare = (worlds: StoredWorlds): void => {
    worlds.demo = { ...houseIn(hosting.distDir), ...(scene && { scene: () => scene }) };
  };
  const dataDir = mkdtempSync(join(tmpdir(), "keyhole-demo-"));
  try {
    await runUntilStopped(hosting, dataDir, prepare, ({ credentials }, origin) =>
      [
        `Keyhole is showing ${quoted(scene?.data.name ?? TITLE)}. Open this link in a browser:`,
        "",
        `  ${demoLink(`${origin}/`, credentials)}`,
        "",
        "Press Ctrl+C to stop. Nothing is kept.",
      ].join("\n"),
    );
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}
