import { decode, encode } from "../../../schemas/wire/codec.ts";
import type { KeeperCommand, KeeperMessage, KeeperReply } from "../../../schemas/wire/messages.ts";
import type { Admission } from "../../../schemas/wire/packets.ts";
import { ErrorWithReason } from "../../../schemas/wire/reasons.ts";
import { Link, Undelivered, type LinkStatus } from "./link.ts";
import type { OpenTransport } from "./transport.ts";

export interface KeeperListener {
  onMessage?(message: KeeperMessage): void;
  onStatus?(status: LinkStatus): void;
}

export class KeeperClient {
  private readonly link: Link<KeeperReply>;

  constructor(open: OpenTransport, admission: Admission, listener: KeeperListener = {}) {
    const stage = "stage" in admission ? admission.stage : undefined;
    this.link = new Link(open, admission, {
      onStatus: (status) => listener.onStatus?.(status),
      onFrame: (frame) => {
        const { message } = decode("KeeperFrame", frame);
        if (message.kind === "Paired") this.link.admission = { credential: message.credential, stage };
        if (message.kind === "KeeperReply") this.link.answer(message.id, message);
        listener.onMessage?.(message);
      },
    });
  }

  /** Rejects with the authority's reason if it refuses. */
  async command(command: KeeperCommand): Promise<KeeperReply> {
    const reply = await this.link.request((id) => encode("KeeperRequest", { id, command }));
    const { refusal, isStorageFault } = reply;
    if (refusal === undefined) return reply;
    throw isStorageFault ? new Undelivered(refusal) : new ErrorWithReason(refusal);
  }

  close(): void {
    this.link.close();
  }
}
