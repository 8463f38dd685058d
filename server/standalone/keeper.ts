import { decode, encode } from "../../schemas/wire/codec.ts";
import type { KeeperCommand } from "../../schemas/wire/messages.ts";
import type { Principal } from "../access/principal.ts";
import { Refusal } from "../basics/refusal.ts";

/** The part of a live world that a keeper needs. */
interface Playable {
  connect(
    principal: Principal,
    stage: string,
    send: (frame: Uint8Array) => void,
  ): { receive(frame: Uint8Array): void; close(): void };
  tick(): void;
}

/** A keeper in the authority's own process. It sends the same frames as any other. */
export class LocalKeeper {
  private readonly connection: ReturnType<Playable["connect"]>;
  private readonly listeners = new Map<number, (refusal: Refusal) => void>();
  /** All keepers share one count of requests, so each begins at a place of its own. */
  private lastId = crypto.getRandomValues(new Uint32Array(1))[0]!;

  constructor(private readonly live: Playable) {
    // It looks at no stage, and so is sent little but its replies.
    this.connection = live.connect({ role: "keeper" }, "", (frame) => {
      const { message } = decode("KeeperFrame", frame);
      if (message.kind !== "KeeperReply") return;
      if (message.refusal) this.listeners.get(message.id)?.(new Refusal(message.refusal));
      this.listeners.delete(message.id);
    });
  }

  /** A refusal may come at once, or in the next tick. */
  send(command: KeeperCommand, onRefusal: (refusal: Refusal) => void): void {
    const id = (this.lastId = (this.lastId + 1) >>> 0);
    this.listeners.set(id, onRefusal);
    this.connection.receive(encode("KeeperRequest", { id, command }));
  }

  /** Takes one tick. Throws the first Refusal, and sends nothing after one that comes at once. */
  carryOut(commands: readonly KeeperCommand[]): void {
    const refusals: Refusal[] = [];
    for (const command of commands) if (refusals.length === 0) this.send(command, (refusal) => refusals.push(refusal));
    this.live.tick();
    if (refusals[0]) throw refusals[0];
  }

  close(): void {
    this.connection.close();
  }
}
