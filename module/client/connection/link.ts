import { concatBytes } from "@noble/ciphers/utils.js";
import { io, type Socket } from "socket.io-client";
import { unbundle } from "../../../schemas/wire/bundles.ts";
import {
  FRAME_EVENT,
  PART_EVENT,
  STOPPING_EVENT,
  TAKEN_EVENT,
  type Admission,
  type Reason,
  type RefusalData,
} from "../../../schemas/wire/messages.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { SOCKET_PATH } from "../../../schemas/wire/routes.ts";
import { siteOf } from "./http.ts";
import { because, ErrorWithReason, uncoded } from "../../../schemas/wire/reasons.ts";

const PART_BYTES = limits.requestMax.value;
const PARTS_AHEAD_MAX = 32;

/** `isStopped` if the authority was stopped on purpose. After a refusal that will pass, the link tries again by itself. */
export type LinkStatus =
  { state: "connected" } | { state: "reconnecting"; isStopped?: true } | { state: "refused"; reason: Reason };

/** A request failed for a reason that is not in it, so it may be sent again. */
export class Undelivered extends ErrorWithReason {}

export interface LinkHandlers {
  onFrame(frame: Uint8Array): void;
  onStatus(status: LinkStatus): void;
}

/** A socket to the authority whose requests survive a dropped connection. */
export class Link<Reply> {
  private readonly socket: Socket;
  private readonly unanswered = new Map<
    number,
    { frame: Uint8Array; settle: (reply: Reply) => void; fail: (error: Error) => void }
  >();
  /** Those of them that this connection has been given. */
  private readonly asked = new Set<number>();
  private parts: { bytes: Uint8Array; isLast: boolean }[] = [];
  private partsAhead = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;
  // Begins at random, since the authority remembers ids across reloads and between a player's tabs.
  private lastId = crypto.getRandomValues(new Uint32Array(1))[0]!;

  constructor(url: string, admission: Admission, handlers: LinkHandlers) {
    const { origin, pathname } = new URL(siteOf(url) + SOCKET_PATH);
    const socket = io(origin, {
      path: pathname,
      auth: admission,
      transports: ["websocket"],
      forceNew: true,
      reconnectionDelay: 250,
      reconnectionDelayMax: 2000,
    });
    this.socket = socket;
    const lost = (reason: Reason): void =>
      handlers.onStatus(socket.active ? { state: "reconnecting", isStopped } : { state: "refused", reason });
    let isStopped: true | undefined;
    let arriving: Uint8Array[] = [];
    socket.on("connect", () => {
      [isStopped, arriving] = [undefined, []];
      // These first: whatever a handler asks for on connecting comes after them.
      this.sendWaiting();
      handlers.onStatus({ state: "connected" });
    });
    socket.on("connect_error", ({ message, data }: Error & { data?: RefusalData }) => {
      if (data?.retryAfter) this.retry = setTimeout(() => socket.connect(), data.retryAfter * 1000);
      lost(data?.reason ?? uncoded(message));
    });
    socket.on(STOPPING_EVENT, () => (isStopped = true));
    socket.on("disconnect", () => {
      // The next connection begins each unanswered request again.
      [socket.sendBuffer, this.parts, this.partsAhead] = [[], [], 0];
      this.asked.clear();
      lost(because("hungUp"));
    });
    const take = (bytes: ArrayBuffer, mark: number): void => {
      arriving.push(new Uint8Array(bytes));
      if (mark) socket.emit(TAKEN_EVENT, mark);
    };
    socket.on(PART_EVENT, take);
    socket.on(FRAME_EVENT, (bytes: ArrayBuffer, mark: number) => {
      take(bytes, mark);
      // A handler may close the link.
      for (const frame of unbundle(concatBytes(...arriving.splice(0))))
        if (socket.hasListeners(FRAME_EVENT)) handlers.onFrame(frame);
    });
  }

  /** For connecting again, once a pairing code has been spent. */
  readmit(admission: Admission): void {
    this.socket.auth = admission;
  }

  /** Only so far ahead of the authority, or a slow link's backlog would hold up the signs that this end is alive. */
  private sendWaiting(): void {
    if (!this.socket.connected) return;
    for (const [id, { frame }] of this.unanswered) {
      if (this.asked.size >= limits.unansweredMax.value) break;
      if (this.asked.has(id)) continue;
      this.asked.add(id);
      for (let at = 0; at < frame.length; at += PART_BYTES)
        this.parts.push({ bytes: frame.subarray(at, at + PART_BYTES), isLast: at + PART_BYTES >= frame.length });
    }
    while (this.parts.length > 0 && this.partsAhead < PARTS_AHEAD_MAX) {
      const { bytes, isLast } = this.parts.shift()!;
      if (isLast) {
        this.socket.emit(FRAME_EVENT, bytes.slice());
        continue;
      }
      this.partsAhead++;
      this.socket.emit(PART_EVENT, bytes.slice(), () => {
        this.partsAhead--;
        this.sendWaiting();
      });
    }
  }

  request(frameFor: (id: number) => Uint8Array): Promise<Reply> {
    const id = (this.lastId = (this.lastId + 1) >>> 0);
    const frame = frameFor(id);
    const most = limits.keeperRequestMax.value;
    if (frame.length > most) return Promise.reject(new ErrorWithReason(because("tooLarge", { limit: most / 2 ** 20 })));
    const reply = new Promise<Reply>((settle, fail) => this.unanswered.set(id, { frame, settle, fail }));
    this.sendWaiting();
    return reply;
  }

  answer(id: number, reply: Reply): void {
    this.unanswered.get(id)?.settle(reply);
    this.unanswered.delete(id);
    this.asked.delete(id);
    this.sendWaiting();
  }

  /** No handler is called afterwards, and whatever is unanswered fails. */
  close(): void {
    clearTimeout(this.retry);
    this.socket.off().disconnect();
    for (const { fail } of this.unanswered.values()) fail(new Undelivered(because("closed")));
    this.unanswered.clear();
  }
}
