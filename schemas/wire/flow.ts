// How the two ends of a socket keep pace with each other. docs/wire.md has the rules.

/** A client's answer to a message that came with a mark: that mark, to show that it has read so far. */
export const TAKEN_EVENT = "taken";

/** The authority's last word when it is stopped on purpose. */
export const STOPPING_EVENT = "stopping";

/** What comes with the refusal of a handshake. */
export interface RefusalData {
  /** In seconds. Absent if trying again is of no use. */
  readonly retryAfter?: number;
}
