// Each world has a registry of its own, so that a keeper's page cannot hold a line of another's.
import { AggregatorRegistry, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Session } from "../../host/connections/session.ts";
import type { Sessions } from "../../host/connections/sessions.ts";
import type { Scheduler } from "../../host/schedule/scheduler.ts";
import type { LiveWorld } from "../../host/world/live-world.ts";

const TICK_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1];

export interface Queues {
  readonly sessions: Sessions;
  fileRequestsOf(world: string): number;
  strangers(): number;
}

class WorldMetrics {
  readonly registry = new Registry();
  readonly ticks = new Histogram({ ...this.named("tick_seconds", "Time for one tick"), buckets: TICK_BUCKETS });
  readonly satOut = new Counter(this.named("ticks_sat_out_total", "Ticks given up to other worlds"));
  readonly faults = new Counter(this.named("faults_total", "Faults that made the world reload"));
  readonly endings = new Counter({ ...this.named("disconnections_total", "By reason"), labelNames: ["reason"] });
  live: LiveWorld | undefined;

  constructor(world: string, queues: Queues) {
    this.registry.setDefaultLabels({ world });
    const sum = (of: (session: Session) => number): number =>
      [...queues.sessions.of(world)].reduce((total, session) => total + of(session), 0);
    this.total("fog_charged_seconds_total", "Fog budget spent", () => (this.live?.ticks.budget.spent ?? 0) / 1000);
    this.level(
      "fog_waiting_players",
      "Players whose fog waits for budget",
      () => this.live?.ticks.budget.playersWaiting ?? 0,
    );
    for (const sense of ["sound", "light"] as const)
      this.total(
        `${sense}_leak_bits_total`,
        "The most that leaks can have told",
        () => this.live?.ticks.leaks.bits[sense] ?? 0,
      );
    this.level("frozen", "1 while the world cannot be written", () => Number(this.live?.isFrozen ?? false));
    this.level("connections", "Sockets that are signed in", () => sum(() => 1));
    this.level("queued_bytes", "Waiting to go to clients", () => sum(({ outbox }) => outbox.queuedBytes));
    this.level("queued_requests", "Keepers' requests that wait", () => sum(({ waiting }) => waiting.length));
    this.level("file_requests", "Art, audio and uploads under way", () => queues.fileRequestsOf(world));
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `keyhole_${name}`, help, registers: [this.registry] };
  }

  private level(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ ...this.named(name, help), collect: () => gauge.set(read()) });
  }

  private total(name: string, help: string, read: () => number): void {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter = new Counter({ ...this.named(name, help), collect });
  }
}

export class Metrics {
  static readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  private readonly host = new Registry();
  private readonly worlds = new Map<string, WorldMetrics>();

  constructor(
    scheduler: Scheduler,
    private readonly queues: Queues,
  ) {
    scheduler.on("loaded", (world, live) => (this.of(world).live = live));
    scheduler.on("ticked", (world, ms) => this.of(world).ticks.observe(ms / 1000));
    queues.sessions.on("ended", (world, reason) => this.of(world).endings.inc({ reason }));
    scheduler.on("satOut", (world) => this.of(world).satOut.inc());
    scheduler.on("fault", (world) => {
      this.of(world).faults.inc();
      this.of(world).live = undefined;
    });
    const level = (name: string, help: string, read: () => number): void => {
      const gauge: Gauge = new Gauge({ name, help, registers: [this.host], collect: () => gauge.set(read()) });
    };
    level("keyhole_strangers", "Connections that have shown no credential", () => queues.strangers());
    level("process_resident_memory_bytes", "Memory in use", () => process.memoryUsage.rss());
  }

  ofWorld(world: string): Promise<string> {
    return this.of(world).registry.metrics();
  }

  async ofAll(): Promise<string> {
    const registries = [this.host, ...[...this.worlds.values()].map(({ registry }) => registry)];
    return AggregatorRegistry.aggregate(await Promise.all(registries.map((each) => each.getMetricsAsJSON()))).metrics();
  }

  private of(world: string): WorldMetrics {
    if (!this.worlds.has(world)) this.worlds.set(world, new WorldMetrics(world, this.queues));
    return this.worlds.get(world)!;
  }
}
