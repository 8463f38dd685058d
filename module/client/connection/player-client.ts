import { decode, encode } from "../../../schemas/wire/codec.ts";
import type { Intent, IntentResult, PlayerMessage } from "../../../schemas/wire/messages.ts";
import type { Admission } from "../../../schemas/wire/packets.ts";
import { Motion } from "../motion/motion.ts";
import { prefersReducedMotion } from "../page/reduced-motion.ts";
import { Disclosed } from "../view/disclosed.ts";
import { Link, type LinkStatus } from "./link.ts";
import type { OpenTransport } from "./transport.ts";

export interface PlayerListener {
  /** Called once the message is part of `disclosed`. */
  onMessage?(message: PlayerMessage, bytes: number): void;
  onStatus?(status: LinkStatus): void;
}

export class PlayerClient {
  readonly disclosed = new Disclosed();
  readonly motion = new Motion(this.disclosed, prefersReducedMotion);
  private readonly link: Link<IntentResult>;

  constructor(
    open: OpenTransport,
    admission: Extract<Admission, { credential: string }>,
    listener: PlayerListener = {},
  ) {
    this.link = new Link(open, admission, {
      onStatus: (status) => {
        if (status.state === "connected") this.disclosed.forgetLeaks();
        else this.motion.freeze();
        listener.onStatus?.(status);
      },
      onFrame: (frame) => {
        const { message } = decode("PlayerFrame", frame);
        this.disclosed.apply(message);
        this.motion.receive(message, performance.now());
        if (message.kind === "Reply") this.link.answer(message.id, message.result);
        listener.onMessage?.(message, frame.length);
      },
    });
  }

  /** A walk is in `motion` by the time that this returns. */
  async intend(intent: Intent): Promise<IntentResult> {
    const answer = this.link.request((id) => encode("PlayerRequest", { id, intent }));
    const onAnswer = this.motion.predict(intent, performance.now());
    const result = await answer;
    onAnswer?.(result, performance.now());
    return result;
  }

  close(): void {
    this.link.close();
    this.motion.freeze();
  }
}
