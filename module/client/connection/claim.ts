import { decode } from "../../../schemas/wire/codec.ts";
import { Link, type LinkStatus } from "./link.ts";
import type { OpenTransport } from "./transport.ts";

export interface ClaimListener {
  /** To be sent where a keeper's browser will see who sent it. */
  onChallenge(challenge: string): void;
  onCredential(credential: string): void;
  readonly onStatus: (status: LinkStatus) => void;
}

/** Asks for a player's credential, and waits for a keeper to vouch. Returns a function that gives up. */
export function claimCredential(
  open: OpenTransport,
  world: string,
  player: string,
  listener: ClaimListener,
): () => void {
  const onFrame = (frame: Uint8Array): void => {
    const { message } = decode("AdmissionFrame", frame);
    if (message.kind === "Challenge") return listener.onChallenge(message.text);
    link.close();
    listener.onCredential(message.credential);
  };
  const link = new Link<never>(open, { claim: player, world }, { onFrame, onStatus: listener.onStatus });
  return () => link.close();
}
