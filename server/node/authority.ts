import { setTimeout as sleep } from "node:timers/promises";
import { DEMO } from "../../schemas/wire/routes.ts";
import { CONSOLE } from "../../schemas/wire/messages.ts";
import { Credentials, type StoredCredential } from "../access/credentials.ts";
import { withDemoInMemory } from "../access/demo-credentials.ts";
import { Gate } from "../access/gate.ts";
import { Pairing, type PairingNews } from "../access/pairing.ts";
import { Revocations } from "./store/revocations.ts";
import { Vouching } from "../access/vouching.ts";
import { attempt } from "../basics/refusal.ts";
import { startClock } from "../host/clock.ts";
import { Scheduler } from "../host/scheduler.ts";
import { Worlds } from "./worlds.ts";
import { Store } from "./store/store.ts";
import { artRoutes } from "./network/art-routes.ts";
import { audioRoutes } from "./network/audio-routes.ts";
import { dispatch } from "./network/dispatch.ts";
import { FileGuard } from "./network/file-guard.ts";
import { FoundryProxy } from "./network/foundry-proxy.ts";
import { pages } from "./network/http.ts";
import { demoRoutes } from "./network/demo-routes.ts";
import { Listener } from "./network/listener.ts";
import { Log } from "./monitoring/logger.ts";
import { hostsMetrics, keepersMetrics } from "./network/metrics-routes.ts";
import { Metrics } from "./monitoring/metrics.ts";
import { GRACE_MS } from "../host/session.ts";
import { Sockets } from "./network/sockets.ts";

/** A world that was played this lately is loaded before the first tick, when that holds nobody up. */
const IN_USE_MS = 30 * 86_400_000;

export interface AuthorityOptions {
  readonly host: string;
  readonly port: number;
  /** For the metrics of every world, on loopback. */
  readonly metricsPort?: number;
  /** The origin of a Foundry to stand in front of. */
  readonly foundry?: string;
  readonly dataDir: string;
  readonly distDir: string;
  readonly log?: Log;
  /** Calls `tick` until the function that it returns is called. */
  readonly clock?: typeof startClock;
  /** In milliseconds, for what each world is charged. */
  readonly now?: () => number;
  /** Called before the first tick. */
  prepare(worlds: Worlds): void;
  onPairingNews?(news: PairingNews, credentials: Credentials): void;
  onFreeze(cause: string | null): void;
}

export interface Authority {
  readonly port: number;
  readonly metricsPort: number | undefined;
  /** Why that Foundry could not be reached at the start. */
  readonly foundryFault: string | undefined;
  readonly pairing: Pairing;
  readonly credentials: Credentials;
  close(): Promise<void>;
}

function accessTo(store: Store, options: AuthorityOptions, log: Log): { credentials: Credentials; pairing: Pairing } {
  const table = withDemoInMemory(store.table<StoredCredential>("credentials"));
  const credentials = new Credentials(table, new Revocations(store.folder));
  const existing = (world: string): string | undefined => {
    // `serve --scene` makes the console's world before it has a keeper.
    const stored = [CONSOLE, ...store.keysOf("worlds")].filter((id) => world !== CONSOLE || id !== CONSOLE);
    const paired = credentials.list().map((each) => each.world);
    return [...stored, ...paired].find((id) => id.toLowerCase() === world.toLowerCase());
  };
  const pairing = new Pairing(existing, (news) => options.onPairingNews?.(news, credentials));
  credentials.on("ended", (ended) => {
    for (const { world, principal, id } of ended) {
      // That keeper may have asked for it.
      if (principal.role === "keeper") pairing.withdrawInvitation(world);
      log.event("credential ended", { world, role: principal.role, credential: id });
    }
  });
  return { credentials, pairing };
}

const remedyFor = ({ foundry }: AuthorityOptions): string =>
  foundry === undefined
    ? "choose another with --port"
    : "if Foundry has it, give Foundry another port in its configuration and put that after --foundry, or else choose another with --port";

export async function startAuthority(options: AuthorityOptions): Promise<Authority> {
  const { log = new Log("silent", process.stderr), clock = startClock } = options;
  const [front, back] = [new Listener(), new Listener()];
  const foundry = options.foundry === undefined ? undefined : new FoundryProxy(options.foundry, front.lobby, log);
  let store: Store | undefined;
  try {
    const metricsPort =
      options.metricsPort === undefined
        ? undefined
        : await back.listen("127.0.0.1", options.metricsPort, "choose another with --metrics-port");
    // Before the store, so that a second server started by mistake stops before it touches the first one's data.
    const port = await front.listen(options.host, options.port, remedyFor(options));
    const opened = (store = Store.open(options.dataDir));
    const { credentials, pairing } = accessTo(opened, options, log);
    const [gate, vouching] = [new Gate(credentials, pairing), new Vouching()];
    const worlds = new Worlds(opened, credentials, vouching, (cause) => {
      log.event(cause === null ? "thawed" : "frozen");
      options.onFreeze(cause);
    });
    options.prepare(worlds);

    const { http, lobby } = front;
    const scheduler = new Scheduler(worlds, options.now)
      .on("loaded", (world, _room, ms) => log.event("world loaded", { world, ms: Math.round(ms) }))
      .on("fault", (world, error) => log.fault("world failed", error, { world }));
    const guard = new FileGuard(gate, scheduler, lobby);
    const metrics: Metrics = new Metrics(scheduler, {
      sessionsOf: (world) => sockets.sessionsOf(world),
      fileRequestsOf: (world) => guard.underWay.of(world),
      strangers: () => lobby.size,
    });
    const demo = demoRoutes(guard, worlds, () => sockets.sessionsOf(DEMO).forEach((each) => each.end("stopping")));
    const guarded = [demo, artRoutes(guard, worlds), audioRoutes(guard, worlds), keepersMetrics(guard, metrics)];
    dispatch(http, pages(options.distDir, guarded, log), foundry);
    http.on("error", (error) => log.fault("a connection could not be accepted", error));
    back.http.on("request", hostsMetrics(metrics));
    const sockets = new Sockets(http, { gate, credentials, pairing, vouching, scheduler, lobby, log, metrics });
    const foundryFault = await foundry?.check();

    for (const { world, usedAt } of credentials.list())
      if (Date.now() - usedAt < IN_USE_MS) attempt(() => scheduler.open(world));
    const tick = (isLate = false): void => {
      for (const step of [() => credentials.refresh(), () => scheduler.tick(isLate), () => sockets.tick()]) {
        try {
          step();
        } catch (error) {
          log.fault("a tick failed", error);
        }
      }
    };
    const stopClock = clock(tick);
    log.event("started", { port });

    const close = async (): Promise<void> => {
      stopClock();
      // Answers what has been asked.
      tick();
      foundry?.close();
      await Promise.race([sockets.close(), sleep(GRACE_MS, undefined, { ref: false })]);
      for (const listener of [front, back]) listener.close();
      await opened.close();
      log.event("stopped");
    };
    return { port, metricsPort, foundryFault, pairing, credentials, close };
  } catch (error) {
    foundry?.close();
    for (const listener of [front, back]) listener.close();
    await store?.close();
    throw error;
  }
}
