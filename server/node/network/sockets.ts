import type { Server as HttpServer, IncomingMessage } from "node:http";
import { Server, type Socket } from "socket.io";
import { bundle } from "../../../schemas/wire/bundles.ts";
import { encode } from "../../../schemas/wire/codec.ts";
import { FRAME_EVENT, type AdmissionMessage, type RefusalData } from "../../../schemas/wire/messages.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { SOCKET_PATH } from "../../../schemas/wire/routes.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { callerOf, isFromASite } from "./caller.ts";
import { manageAccess } from "../../access/commands.ts";
import type { Credentials } from "../../access/credentials.ts";
import type { Admitted, Claimant, Gate } from "../../access/gate.ts";
import type { Pairing } from "../../access/pairing.ts";
import type { Vouching } from "../../access/vouching.ts";
import { Busy, Refusal } from "../../basics/refusal.ts";
import { WorldDown, type Scheduler } from "../../host/scheduler.ts";
import type { Lobby } from "./lobby.ts";
import type { Log } from "../monitoring/logger.ts";
import type { Metrics } from "../monitoring/metrics.ts";
import { hangUp, Session, type Ending } from "../../host/session.ts";
import { StrayBytes } from "./stray-bytes.ts";

const HANDSHAKE_TIMEOUT_MS = 10_000;

export interface SocketServices {
  readonly gate: Gate;
  readonly credentials: Credentials;
  readonly pairing: Pairing;
  readonly vouching: Vouching;
  readonly scheduler: Scheduler;
  readonly lobby: Lobby;
  readonly log: Log;
  readonly metrics: Metrics;
}

const refusalWith = (data: RefusalData): Error => Object.assign(new Error(data.reason.text), { data });

/** Lets sockets in, and keeps the sessions of those that have signed in. */
export class Sockets {
  private readonly io: Server;
  private readonly sessions = new Map<string, Set<Session>>();
  private readonly strays = new WeakMap<IncomingMessage, StrayBytes>();
  private readonly haveTried = new WeakSet<IncomingMessage>();

  constructor(
    http: HttpServer,
    private readonly services: SocketServices,
  ) {
    this.io = new Server(http, {
      path: SOCKET_PATH,
      // It would end Foundry's websockets, if Foundry took a second to answer.
      destroyUpgrade: false,
      transports: ["websocket"],
      serveClient: false,
      maxHttpBufferSize: limits.requestMax.value,
      connectTimeout: HANDSHAKE_TIMEOUT_MS,
      allowRequest: (request, answer) => answer(null, isFromASite(callerOf(request))),
    });
    // With a `sid`, a client could move its session to a second connection, which nothing here would be watching.
    this.io.engine.use(({ url = "" }: IncomingMessage, _response: unknown, next: (error?: Error) => void) =>
      next(
        new URLSearchParams(url.replace(/^[^?]*/, "")).has("sid")
          ? new Error("there is no other transport")
          : undefined,
      ),
    );
    this.io.engine.on("connection", (conn: Socket["conn"]) => this.watch(conn));
    this.io.use((socket, next) => void this.admit(socket).then(next));
    this.io.on("connection", (socket) => {
      const admitted = socket.data as Admitted | Claimant;
      try {
        if ("claim" in admitted) this.awaitVouching(socket, admitted);
        else this.join(socket, admitted);
      } catch (error) {
        // Handshakes that passed together can still be too many together. The next try is told why.
        if (!(error instanceof Refusal)) services.log.fault("joining failed", error);
        hangUp(socket);
      }
    });
    services.scheduler.on("fault", (world) => this.sessionsOf(world).forEach((session) => session.end("fault")));
    services.credentials.on("ended", (ended) => {
      for (const { world, id } of ended)
        for (const session of this.sessionsOf(world)) if (session.admitted.credential.id === id) session.end("revoked");
    });
  }

  sessionsOf(world: string): Set<Session> {
    if (!this.sessions.has(world)) this.sessions.set(world, new Set());
    return this.sessions.get(world)!;
  }

  tick(): void {
    for (const sessions of this.sessions.values()) for (const session of sessions) session.tick();
  }

  /** Also closes the HTTP server, and resolves when that has no connection left. */
  async close(): Promise<void> {
    for (const sessions of this.sessions.values()) for (const session of sessions) session.end("stopping");
    // Their last words go out in a microtask, and then in a write of their own.
    await new Promise(setImmediate);
    await this.io.close();
  }

  private watch(conn: Socket["conn"]): void {
    const { request } = conn;
    const { address } = callerOf(request);
    this.services.lobby.enter(request.socket, address);
    const stray = new StrayBytes(request.socket, () => {
      this.services.log.noise("dropped for stray bytes", { address });
      request.socket.destroy();
    });
    conn.on("packetCreate", ({ type }: { type: string }) => type === "ping" && stray.excuseHeartbeat());
    this.strays.set(request, stray);
  }

  /** Resolves to the refusal, if there is one. */
  private async admit(socket: Socket): Promise<Error | undefined> {
    const { gate, scheduler, log } = this.services;
    const caller = callerOf(socket.request);
    let admitted: Admitted | Claimant | undefined;
    try {
      if (this.haveTried.has(socket.request)) throw new Refusal("A connection can sign in only once.");
      this.haveTried.add(socket.request);
      socket.data = admitted = await gate.admit(socket.handshake.auth, caller);
      if ("principal" in admitted) scheduler.open(admitted.credential.world).checkSeat(admitted.principal);
      return undefined;
    } catch (error) {
      setImmediate(hangUp, socket);
      if (!(error instanceof Refusal)) {
        log.fault("signing in failed", error);
        return refusalWith({ reason: because("noData") });
      }
      log.noise("refused", { address: caller.address, reason: error.message });
      const isKeeper = admitted && "principal" in admitted && admitted.principal.role === "keeper";
      const reason = error instanceof WorldDown && isKeeper ? error.forKeeper : error.reason;
      return refusalWith({ reason, retryAfter: error instanceof Busy ? error.seconds : undefined });
    }
  }

  private awaitVouching(socket: Socket, { world, claim }: Claimant): void {
    const { vouching } = this.services;
    const send = (message: AdmissionMessage): void =>
      void socket.emit(FRAME_EVENT, bundle([encode("AdmissionFrame", { message })]));
    const text = vouching.challenge({
      world,
      player: claim,
      origin: callerOf(socket.request).origin,
      admit: (credential) => send({ kind: "Admitted", credential }),
    });
    socket.on("disconnect", () => vouching.withdraw(text));
    socket.onAny(() => socket.disconnect(true));
    send({ kind: "Challenge", text });
  }

  private join(socket: Socket, admitted: Admitted): void {
    const { credentials, pairing, scheduler, lobby, log, metrics } = this.services;
    const { credential, principal } = admitted;
    const { world } = credential;
    const sessions = this.sessionsOf(world);
    const who = { world, role: principal.role, credential: credential.id, address: callerOf(socket.request).address };
    const session: Session = new Session(socket, admitted, {
      scheduler,
      room: scheduler.open(world),
      stray: this.strays.get(socket.request)!,
      manageAccess: (command) => manageAccess(command, credential, credentials, pairing),
      heldBytes: () => [...sessions].reduce((sum, { heldBytes }) => sum + heldBytes, 0),
      onEnd(ending: Ending, error) {
        sessions.delete(session);
        metrics.noteEnding(world, ending);
        log.event("disconnected", { ...who, reason: ending });
        if (error !== undefined) log.fault("a request failed", error, who);
      },
    });
    sessions.add(session);
    lobby.leave(socket.request.socket);
    log.event(admitted.newSecret === undefined ? "connected" : "paired", who);
  }
}
