import type { Socket } from "node:net";
import { limits } from "../../../schemas/limits/quantities.ts";

/** What WebSocket, engine.io and socket.io may add to one message. */
const WRAPPING_BYTES = 128;
/** For the answer to one of engine.io's pings. */
const HEARTBEAT_BYTES = 16;

/**
 * Counts what a socket sends that is no message of Keyhole's. The three layers below each have packets that they answer
 * or ignore without a word, and a flood of those would otherwise go unseen.
 */
export class StrayBytes {
  private count = 0;

  constructor(socket: Socket, onTooMany: () => void) {
    // A microtask runs after socket.io has handed over the messages in this chunk.
    socket.on("data", ({ length }: Buffer) =>
      queueMicrotask(() => {
        this.count = Math.max(0, this.count + length);
        if (this.count > limits.strayBytesMax.value && !socket.destroyed) onTooMany();
      }),
    );
  }

  excuseMessage(bytes: number): void {
    this.count -= bytes + WRAPPING_BYTES;
  }

  excuseHeartbeat(): void {
    this.count = Math.max(0, this.count - HEARTBEAT_BYTES);
  }
}
