/** No reading of it ever decides what a player is sent: that goes by ticks. */
export interface Clock {
  /** Milliseconds since 1970. It may jump. */
  now(): number;
  /** Milliseconds since any start. It never goes back. */
  elapsed(): number;
  /** Resolves once whatever else is due, such as a tick, has had its turn. */
  pause(): Promise<void>;
  /** Returns a function that cancels it. */
  after(ms: number, work: () => void): () => void;
}
