import type { Socket } from "socket.io";
import { FRAME_EVENT, PART_EVENT, STOPPING_EVENT, TAKEN_EVENT } from "../../schemas/wire/messages.ts";
import { limits } from "../../schemas/limits/quantities.ts";
import { MalformedFrame } from "../../schemas/wire/frames.ts";
import type { Admitted } from "../access/gate.ts";
import { largestRequestOf } from "../access/principal.ts";
import { IntentAllowance } from "./intent-allowance.ts";
import type { Line } from "./clients.ts";
import type { Connection, LiveWorld } from "./live-world.ts";
import type { Scheduler } from "./scheduler.ts";
import { keeperFrame } from "../feeds/keeper/feed.ts";
import { Outbox } from "./outbox.ts";
import type { StrayBytes } from "../node/network/stray-bytes.ts";

/** `rubbish` tells the client not to come back. After any other, it tries again and the gate decides. */
export type Ending =
  "left" | "rubbish" | "flood" | "stalled" | "backlog" | "revoked" | "unseated" | "fault" | "stopping";

const CUT_AT_ONCE: readonly Ending[] = ["flood", "stalled", "backlog"];

export interface SessionServices {
  readonly scheduler: Scheduler;
  readonly room: LiveWorld;
  readonly stray: StrayBytes;
  readonly manageAccess: Line["manageAccess"];
  /** Of all this world's sessions. */
  heldBytes(): number;
  onEnd(ending: Ending, error?: unknown): void;
}

/** One signed-in socket: what it may send, how fast, and when it is dropped. */
export class Session {
  readonly world: string;
  readonly outbox: Outbox;
  /** A keeper's requests that wait for their turn. */
  readonly waiting: Uint8Array[] = [];
  /** Those, and the parts of the next. */
  heldBytes = 0;
  private parts: Uint8Array[] = [];
  private ticks = 0;
  private hasEnded = false;
  private readonly pace = new IntentAllowance(limits.floodRate.value, limits.floodBurst.value);
  private readonly connection: Connection;

  /** Throws a Refusal if the room has no seat. */
  constructor(
    private readonly socket: Socket,
    readonly admitted: Admitted,
    private readonly services: SessionServices,
  ) {
    const { credential, principal, stage, newSecret } = admitted;
    this.world = credential.world;
    this.outbox = new Outbox(
      (event, bytes, mark) => socket.emit(event, bytes, mark),
      (principal.role === "player" ? limits.behindMax : limits.keeperBehindMax).value,
    );
    if (newSecret !== undefined) this.outbox.send(keeperFrame({ kind: "Paired", credential: newSecret }));
    this.connection = services.room.connect(principal, stage, (frame) => this.outbox.send(frame), {
      isBehind: () => this.outbox.isBehind,
      manageAccess: services.manageAccess,
    });
    socket.on("disconnect", () => this.end("left"));
    socket.onAny((event: unknown, value: unknown, ...rest: unknown[]) =>
      this.guarded(() => this.receive(event, value, rest)),
    );
  }

  tick(): void {
    this.ticks++;
    const ending = this.services.room.seats(this.admitted.principal) ? this.outbox.tick() : "unseated";
    if (ending !== null) this.end(ending);
    else this.guarded(() => this.serveWaiting());
  }

  /** From now on it is told nothing new, and nothing that it sends is read. */
  end(ending: Ending, error?: unknown): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.connection.close();
    this.services.onEnd(ending, error);
    if (CUT_AT_ONCE.includes(ending)) return void this.socket.request.socket.destroy();
    // Later, so that the answer to the request that brought this about still goes out.
    queueMicrotask(() => {
      this.outbox.flush();
      if (ending === "stopping") this.socket.emit(STOPPING_EVENT);
      if (ending === "rubbish") this.socket.disconnect();
      hangUp(this.socket);
    });
  }

  private guarded(work: () => void): void {
    try {
      if (!this.hasEnded) work();
    } catch (error) {
      this.end("rubbish", error instanceof MalformedFrame ? undefined : error);
    }
  }

  private receive(event: unknown, value: unknown, [confirm, ...extra]: unknown[]): void {
    const { stray } = this.services;
    if (event === TAKEN_EVENT) {
      if (!this.outbox.take(value)) throw new MalformedFrame("that mark is not due");
      stray.excuseMessage(0);
      return this.serveWaiting();
    }
    if (!(value instanceof Uint8Array) || extra.length > 0) throw new MalformedFrame("a frame must be binary");
    const isPart = event === PART_EVENT && value.length === limits.requestMax.value;
    if (!isPart && event !== FRAME_EVENT) throw new MalformedFrame("that is no frame, and no whole part of one");
    const size = this.parts.length * limits.requestMax.value + value.length;
    if (size + Number(isPart) > largestRequestOf(this.admitted.principal))
      throw new MalformedFrame("the request is too large");
    stray.excuseMessage(value.length);

    if (this.admitted.principal.role !== "keeper")
      return this.pace.take("", this.ticks) ? this.connection.receive(value) : this.end("flood");
    this.heldBytes += value.length;
    if (this.services.heldBytes() > limits.keeperBytesMax.value) return this.end("flood");
    this.parts.push(value);
    if (typeof confirm === "function") confirm();
    if (isPart) return;
    if (this.waiting.push(Buffer.concat(this.parts.splice(0))) > limits.keeperQueueMax.value) return this.end("flood");
    this.serveWaiting();
  }

  /** Not while an earlier answer is still on its way, so that large ones cannot pile up. */
  private serveWaiting(): void {
    const { scheduler } = this.services;
    while (this.waiting.length > 0 && !this.hasEnded && !this.outbox.isBehind && scheduler.mayServe(this.world)) {
      const frame = this.waiting.shift()!;
      this.heldBytes -= frame.length;
      scheduler.serve(this.world, () => this.connection.receive(frame));
    }
  }
}

export const GRACE_MS = 1000;

/** Closes politely, but does not wait long for a client that has stopped reading. */
export function hangUp({ conn, request }: Socket): void {
  conn.close();
  setTimeout(() => request.socket.destroy(), GRACE_MS).unref();
}
