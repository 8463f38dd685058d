import type { PlayerMessage, Reason } from "../generated/shapes.ts";

export type * from "../generated/shapes.ts";

/** The socket.io event that carries every frame, in both directions. */
export const FRAME_EVENT = "frame";

/** Carries the leading parts of what is too large for one message. `frame` carries the last. */
export const PART_EVENT = "part";

/** What a connection presents in socket.io's handshake. docs/internals/data.md says what each gets. */
export type Admission =
  | { credential: string; stage?: string; watch?: string }
  | { pairingCode: string; world: string; stage?: string; label?: string }
  | { claim: string; world: string };

/** The world and stage of `keyhole demo` and `keyhole serve --scene`, which the console shows. */
export const CONSOLE = "console";

export const CHANNELS = {
  Snapshot: "snapshot",
  Attributes: "attributes",
  FogView: "fog",
  FogCharted: "fog",
  Scenery: "scenery",
  SceneryChange: "scenery",
  Art: "scenery",
  Lamps: "scenery",
  Ways: "scenery",
  Journey: "scenery",
  Sound: "sound",
  Light: "light",
  Listening: "contest",
  ClosedContest: "contest",
  OpenContest: "contest",
  ContestCard: "contest",
  Reply: "reply",
} as const satisfies Record<PlayerMessage["kind"], string>;

export type Channel = (typeof CHANNELS)[keyof typeof CHANNELS];

/** A client's answer to a message that came with a mark: that mark, to show that it has read so far. */
export const TAKEN_EVENT = "taken";

/** The authority's last word when it is stopped on purpose. */
export const STOPPING_EVENT = "stopping";

/** What comes with the refusal of a handshake. */
export interface RefusalData {
  readonly reason: Reason;
  /** In seconds. Absent if trying again is of no use. */
  readonly retryAfter?: number;
}
