// All worlds run on one thread. This shares its time between them, and keeps one world's fault from reaching another.
import { EventEmitter } from "node:events";
import { limits, TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { MalformedFrame } from "../../schemas/wire/frames.ts";
import { Busy, Refusal } from "../basics/refusal.ts";
import { TICK_MS } from "./clock.ts";
import type { PendingTick } from "./commits.ts";
import type { LiveWorld } from "./live-world.ts";
import type { Worlds } from "../node/worlds.ts";
import type { Reason } from "../../schemas/wire/messages.ts";
import { because } from "../../schemas/wire/reasons.ts";

/** What the worlds divide in each tick. The rest is for sockets, the disk and painting. */
const SHARED_MS = 0.8 * TICK_MS;
/** What a world can save up, so that one slow tick costs it nothing. */
const CREDIT_MAX_MS = 200;
const REST_SECONDS_MAX = 64;
/** A world that has run this long since its last fault starts with a short rest again. */
const FORGIVEN_AFTER_TICKS = 300 * TICKS_PER_SECOND;

interface Account {
  /** Milliseconds. Below zero, the world waits. */
  credit: number;
  /** Keepers' requests since its last tick. */
  served: number;
  fault?: { readonly cause: unknown; readonly seconds: number; readonly until: number };
}

interface Events {
  loaded: [world: string, room: LiveWorld, ms: number];
  ticked: [world: string, ms: number];
  satOut: [world: string];
  /** Its room has been discarded, and its connections must be closed. */
  fault: [world: string, error: unknown];
}

/** The keeper alone is told why, since the cause may name something of the world's. */
export class WorldDown extends Busy {
  constructor(cause: unknown, seconds: number) {
    super(because("worldDown"), seconds);
    this.cause = cause;
  }

  get forKeeper(): Reason {
    return this.cause instanceof Refusal ? because("worldUnopened", {}, this.cause.reason) : this.reason;
  }
}

export class Scheduler extends EventEmitter<Events> {
  private ticks = 0;
  private readonly rooms = new Map<string, LiveWorld>();
  private readonly accounts = new Map<string, Account>();

  constructor(
    private readonly worlds: Pick<Worlds, "open" | "discard" | "tick">,
    private readonly now = (): number => performance.now(),
  ) {
    super();
  }

  /** Throws WorldDown. */
  open(world: string): LiveWorld {
    const { fault } = this.accountOf(world);
    if (fault && this.ticks < fault.until)
      throw new WorldDown(fault.cause, Math.ceil((fault.until - this.ticks) / TICKS_PER_SECOND));
    const start = this.now();
    try {
      const room = this.worlds.open(world);
      if (!this.rooms.has(world)) this.emit("loaded", world, room, this.now() - start);
      this.rooms.set(world, room);
      return room;
    } catch (error) {
      this.fail(world, error);
      return this.open(world);
    }
  }

  /** `isLate` if the next tick is due already. */
  tick(isLate = false): void {
    this.ticks++;
    this.divideTime(isLate);
    this.worlds.tick((world, room) => this.begin(world, room));
  }

  /** Whether a keeper's next request can be carried out now. */
  mayServe(world: string): boolean {
    return this.accountOf(world).served < limits.keeperRequestRate.value && this.hasTime(world);
  }

  /** Throws only MalformedFrame, which is the client's fault and not the world's. */
  serve(world: string, request: () => void): void {
    this.accountOf(world).served++;
    this.charging(world, () => {
      try {
        request();
      } catch (error) {
        if (error instanceof MalformedFrame) throw error;
        this.fail(world, error);
      }
    });
  }

  private accountOf(world: string): Account {
    if (!this.accounts.has(world)) this.accounts.set(world, { credit: CREDIT_MAX_MS, served: 0 });
    return this.accounts.get(world)!;
  }

  /** Equally, but what one world has no use for goes to the others. No debt is paid off until the clock has caught up. */
  private divideTime(isLate: boolean): void {
    const richestFirst = [...this.accounts.values()]
      .filter(({ credit }) => !isLate || credit >= 0)
      .sort((one, other) => other.credit - one.credit);
    let left = SHARED_MS;
    richestFirst.forEach((account, index) => {
      const share = Math.min(CREDIT_MAX_MS - account.credit, left / (richestFirst.length - index));
      account.credit += share;
      left -= share;
    });
  }

  private hasTime(world: string): boolean {
    const account = this.accountOf(world);
    // Time that nobody else wanted is not owed.
    if (account.credit < 0 && ![...this.rooms].some(([other, room]) => other !== world && room.connections > 0))
      account.credit = 0;
    return account.credit >= 0;
  }

  private charging(world: string, work: () => void): number {
    const start = this.now();
    try {
      work();
      return this.now() - start;
    } finally {
      this.accountOf(world).credit -= this.now() - start;
    }
  }

  private begin(world: string, room: LiveWorld): PendingTick | null {
    if (!this.hasTime(world)) {
      this.emit("satOut", world);
      return null;
    }
    this.accountOf(world).served = 0;
    let [pending, ms] = [null as PendingTick | null, 0];
    const guarded = (step: () => void): void => {
      try {
        ms += this.charging(world, step);
      } catch (error) {
        this.fail(world, error);
      }
    };
    guarded(() => (pending = room.beginTick()));
    const tick = pending;
    if (tick === null) return null;
    return {
      // A write that fails is no fault: it freezes the room.
      write: tick.write && (() => void (ms += this.charging(world, tick.write!))),
      fail: (error) => guarded(() => tick.fail(error)),
      disclose: () => {
        guarded(() => tick.disclose());
        this.emit("ticked", world, ms);
      },
    };
  }

  /** What is in memory may be half changed, and the log is whole. So the world rests, and is then read again. */
  private fail(world: string, cause: unknown): void {
    const account = this.accountOf(world);
    const last = account.fault && this.ticks - account.fault.until < FORGIVEN_AFTER_TICKS ? account.fault.seconds : 0;
    const seconds = Math.min(REST_SECONDS_MAX, Math.max(1, 2 * last));
    account.fault = { cause, seconds, until: this.ticks + seconds * TICKS_PER_SECOND };
    this.worlds.discard(world);
    this.rooms.delete(world);
    this.emit("fault", world, cause);
  }
}
