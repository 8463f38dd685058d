/** One world's uploads of one kind, each under its digest. Foundry keeps the originals, so they can be sent again. */
export interface FileStore {
  /** False also for text that is no digest. */
  has(digest: string): boolean;
  /** SHA-256 in hex. A file may be large, so this must not hold up the tick. */
  digestOf(bytes: Uint8Array): Promise<string>;
  bytesUsed(): Promise<number>;
  /** Resolves once it is durable, or rejects with a Refusal having stored nothing. */
  put(digest: string, upload: Uint8Array): Promise<void>;
}

export interface SoundStore extends FileStore {
  read(digest: string): Promise<Uint8Array>;
}
