// Who may upload and fetch art and audio, and how much at once.
import { promisify } from "node:util";
import cors from "cors";
import express, { type Request, type RequestHandler, type Response } from "express";
import onFinished from "on-finished";
import { limits } from "../../../schemas/limits/quantities.ts";
import type { Reason } from "../../../schemas/wire/messages.ts";
import { uncoded } from "../../../schemas/wire/reasons.ts";
import { holderOf, type Credential } from "../../access/credentials.ts";
import type { Gate } from "../../access/gate.ts";
import { mayFetchArtOf } from "../../access/principal.ts";
import { FairQueue } from "../../basics/fair-queue.ts";
import { attempt, Refusal } from "../../basics/refusal.ts";
import type { StageKnowledge } from "../../game/knowledge/player.ts";
import type { Scheduler } from "../../host/schedule/scheduler.ts";
import type { WorldFiles } from "../../ports/media.ts";
import { callerOf } from "./caller.ts";
import type { Lobby } from "./lobby.ts";

const PREFLIGHT_SECONDS = 7200;
/** Each is held in memory whole. */
const UPLOADS_READ_AT_ONCE = 4;
/** Half of Node's worker threads, so that the painter always has some. */
const UPLOADS_STORED_AT_ONCE = 2;

/** A preflight has no credential, so it is the request itself whose origin is checked. */
export const anyOrigin = (exposedHeader: string): RequestHandler =>
  cors({ maxAge: PREFLIGHT_SECONDS, exposedHeaders: [exposedHeader] });

type Address = Record<"player" | "stage" | "name", string>;

class Tally {
  private readonly counts = new Map<string, number>();

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  add(key: string, change: number): void {
    if (this.of(key) + change === 0) this.counts.delete(key);
    else this.counts.set(key, this.of(key) + change);
  }
}

export class FileGuard {
  /** By world. */
  readonly underWay = new Tally();
  private readonly uploads = new Tally();
  private readonly reading = new FairQueue(1, UPLOADS_READ_AT_ONCE);
  private readonly storing = new FairQueue(1, UPLOADS_STORED_AT_ONCE);

  constructor(
    private readonly gate: Gate,
    private readonly scheduler: Scheduler,
    private readonly lobby: Lobby,
  ) {}

  private credentialOf(request: Request): Credential | undefined {
    return this.gate.identify(/^Bearer (\S+)$/.exec(request.get("Authorization") ?? "")?.[1] ?? "", callerOf(request));
  }

  keeperOf(request: Request): Credential | undefined {
    const credential = this.credentialOf(request);
    return credential?.principal.role === "keeper" ? credential : undefined;
  }

  /** A request counts until its work is done and its answer has left, whichever is later. */
  private async counting(response: Response, counts: [Tally, string][], work: () => Promise<void>): Promise<void> {
    const { socket } = response.req;
    const { address } = callerOf(response.req);
    const answered = new Promise((resolve) => onFinished(response, resolve));
    for (const [tally, key] of counts) tally.add(key, 1);
    this.lobby.leave(socket);
    try {
      await work();
    } finally {
      void answered.then(() => {
        for (const [tally, key] of counts) tally.add(key, -1);
        this.lobby.enter(socket, address);
      });
    }
  }

  /** For a keeper's POST. `tooLarge` is the cause that is given for a body over the limit. */
  upload(limit: number, tooLarge: Reason, keep: (world: string, body: Buffer) => Promise<object>): RequestHandler {
    const readBody = promisify(express.raw({ type: () => true, limit, inflate: false }));
    const receive = async (request: Request, response: Response, world: string): Promise<void> => {
      await readBody(request, response);
      // The client has nothing more to send, however long this takes.
      request.setTimeout(0);
      if (request.socket.destroyed || !this.keeperOf(request)) return void response.sendStatus(404);
      response.json(await this.storing.run(world, () => keep(world, request.body as Buffer)));
    };
    return async (request, response) => {
      const refuse = (status: number, reason: Reason): void => void response.status(status).json(reason);
      const world = this.keeperOf(request)?.world;
      if (world === undefined) return void response.sendStatus(404);
      if (Number(request.get("Content-Length")) > limit) return refuse(422, tooLarge);
      if (this.uploads.of(world) >= limits.uploadsMax.value)
        return refuse(429, uncoded(`${limits.uploadsMax.value} other files are being uploaded`));
      const { timeout = 0 } = request.socket;
      request.setTimeout(0);
      const inTurn = (): Promise<void> => receive(request.setTimeout(timeout), response, world);
      const counts: [Tally, string][] = [this.uploads, this.underWay].map((tally) => [tally, world]);
      await this.counting(response, counts, () => this.reading.run(world, inTurn)).catch((error: unknown) => {
        if (error instanceof Refusal) refuse(422, error.reason);
        else if ((error as { type?: string }).type === "entity.too.large") refuse(422, tooLarge);
        else throw error;
      });
    };
  }

  /**
   * For a GET of `:player/:stage/:name`. `find` gives undefined for a name that the player has not been given, and
   * `make` resolves to what writes the answer.
   */
  download<Order>(
    find: (known: StageKnowledge, name: number, request: Request) => Order | undefined,
    make: (order: Order, files: WorldFiles) => Promise<(response: Response) => void>,
  ): RequestHandler<Address> {
    const [byHolder, byWorld] = [new Tally(), new Tally()];
    return async (request, response) => {
      const { player, stage, name } = request.params;
      const credential = this.credentialOf(request);
      // "Not yours" and "no such thing" are one answer.
      if (!credential || !mayFetchArtOf(credential.principal, player)) return void response.sendStatus(404);
      const [world, holder] = [credential.world, holderOf(credential)];
      const live = attempt(() => this.scheduler.open(world));
      // What a frozen world has learned is not in its log yet.
      if (live instanceof Refusal || !live.isAllStored) return void response.sendStatus(503);
      if (byHolder.of(holder) >= limits.artRequestsMax.value || byWorld.of(world) >= limits.worldArtRequestsMax.value)
        return void response.sendStatus(429);
      const { truth, knowledge } = live.world;
      const known = truth.players.has(player) ? knowledge.players.get(player)!.stages.get(stage) : undefined;
      const order = known && find(known, Number(name), request);
      if (order === undefined) return void response.sendStatus(404);

      const counts: [Tally, string][] = [
        [byHolder, holder],
        [byWorld, world],
        [this.underWay, world],
      ];
      await this.counting(response, counts, async () => {
        const write = await make(order, { world, fileOf: (src) => truth.files.get(src) });
        // It may have been revoked meanwhile.
        if (!this.credentialOf(request)) return void response.sendStatus(404);
        // A browser keeps it, and asks each time whether it still holds.
        write(response.set("Cache-Control", "private, no-cache").vary("Authorization"));
      });
    };
  }
}
