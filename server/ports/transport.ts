import type { Packet } from "../../schemas/wire/packets.ts";

/** Where a connection or a request comes from, as far as that can be known. */
export interface Caller {
  /** What limits are counted by. */
  readonly address: string;
  /** The site of the page that asks. Programs send none, and nor does a page that fetches from its own site. */
  readonly origin: string | undefined;
  /** Whether that page is one of this server's. */
  readonly isOwnPage: boolean;
}

/** The authority's end of one connection. It keeps packets in order, and loses them only by ending. */
export interface Transport {
  send(packet: Packet): void;
  /**
   * After `retry` the browser connects again, and after `final` it does not. Both let what was sent go out first, and
   * `cut` does not.
   */
  close(how: "retry" | "final" | "cut"): void;
}

/** What a transport hands its news to. */
export interface Receiver {
  readonly isSignedIn: boolean;
  /** Null for something that is no packet. */
  receive(packet: Packet | null): void;
  onClosed(): void;
}
