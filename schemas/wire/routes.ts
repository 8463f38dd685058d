// Where the authority's routes are. docs/hosting/network.md has the reasons.

/** A path is Keyhole's from this segment on, whatever comes before it. Any other may be Foundry's. */
export const PREFIX = "/_keyhole";

export const SOCKET_PATH = `${PREFIX}/socket.io`;

/** What a proxy answers when nothing is behind it. */
export const NOTHING_BEHIND = [502, 503, 504];

/** The answer to `GET /health`, which any page may read. */
export interface Health {
  readonly status: "ok";
  /** Keyhole's version. */
  readonly keyhole: string;
  /** New at each start, so that two addresses can be told to lead to one server. */
  readonly instance: string;
}

/** The demo's world. Nobody can pair with it or claim a seat in it, since those take only letters, digits and dashes. */
export const DEMO = "(demo)";

/**
 * For the demo's keeper. A DELETE starts it afresh, and a GET says how often that has been done. `/<level>` under it is
 * that floor's whole picture.
 */
export const DEMO_PATH = "demo";
