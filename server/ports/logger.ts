/** A logger takes only these, and none of them can hold a secret or anything of a scene. */
export interface Facts {
  readonly world?: string;
  readonly role?: string;
  /** Its id. */
  readonly credential?: string;
  readonly address?: string;
  /** In Keyhole's own words, and never a client's or a document's. */
  readonly reason?: string;
  readonly port?: number;
  readonly ms?: number;
}

export interface Logger {
  event(message: string, facts?: Facts): void;
  /** Something that a stranger can bring about at will, and so must not be able to fill a disk with. */
  noise(message: string, facts: Facts): void;
  fault(message: string, error: unknown, facts?: Facts): void;
}
