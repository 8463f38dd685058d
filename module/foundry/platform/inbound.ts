// Messages that other browsers send to this one, and its replies to them. Every one passes socket.io's `emitEvent`.
import { socket } from "./socket.ts";

export interface Inbound {
  /** Whether listeners hear of it. The last of a package's values is its sender's id. */
  admits(event: string, values: unknown[]): boolean;
  /** Whether a reply may leave by an acknowledgement, which never passes `emit`. */
  allowsReply(values: unknown[]): boolean;
}

const REFUSAL = { status: "rejected", reason: "Keyhole" };

export function interceptInbound(inbound: Inbound): void {
  const receiver = socket() as unknown as { emitEvent(all: unknown[]): void };
  const original = receiver.emitEvent.bind(receiver);
  receiver.emitEvent = ([event, ...values]) => {
    const reply = typeof values.at(-1) === "function" ? (values.pop() as (...answer: unknown[]) => void) : undefined;
    if (!inbound.admits(event as string, values)) return reply?.(REFUSAL);
    const guarded = (...answer: unknown[]): void => (inbound.allowsReply(answer) ? reply!(...answer) : reply!(REFUSAL));
    original([event, ...values, ...(reply ? [guarded] : [])]);
  };
}
