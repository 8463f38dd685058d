import type { Access } from "../access/access.ts";
import { attempt } from "../basics/refusal.ts";
import type { Clock } from "../ports/clock.ts";
import type { Logger } from "../ports/logger.ts";
import { Sessions } from "./connections/sessions.ts";
import { Scheduler, type Worlds } from "./schedule/scheduler.ts";

/** A world that was played this lately is loaded before the first tick, when that holds nobody up. */
const IN_USE_MS = 30 * 86_400_000;

/** All of Keyhole's server that does not depend on where it runs. A host hands connections to `sessions`, and calls `tick`. */
export class Authority {
  readonly scheduler: Scheduler;
  readonly sessions: Sessions;

  constructor(
    private readonly access: Access,
    worlds: Worlds,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    this.scheduler = new Scheduler(worlds, clock)
      .on("loaded", (world, _live, ms) => logger.event("world loaded", { world, ms: Math.round(ms) }))
      .on("fault", (world, error) => logger.fault("world failed", error, { world }));
    this.sessions = new Sessions(access, this.scheduler, logger);
    access.credentials.on("ended", (ended) => {
      for (const { world, principal, id } of ended)
        logger.event("credential ended", { world, role: principal.role, credential: id });
    });
  }

  loadWorldsInUse(): void {
    for (const { world, usedAt } of this.access.credentials.list())
      if (this.clock.now() - usedAt < IN_USE_MS) attempt(() => this.scheduler.open(world));
  }

  /** `isLate` if the next tick is due already. */
  tick(isLate = false): void {
    const { access, scheduler, sessions } = this;
    for (const step of [() => access.credentials.refresh(), () => scheduler.tick(isLate), () => sessions.tick()]) {
      try {
        step();
      } catch (error) {
        this.logger.fault("a tick failed", error);
      }
    }
  }
}
