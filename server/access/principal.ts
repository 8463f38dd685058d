import { limits } from "../../schemas/limits/quantities.ts";
import { decode } from "../../schemas/wire/codec.ts";
import { MalformedFrame } from "../../schemas/wire/frames.ts";
import type { KeeperRequest, PlayerRequest } from "../../schemas/wire/messages.ts";

/**
 * Who a connection is. It comes from the credential, and never from anything in a frame.
 * A spectator is a keeper who is sent what a player is, and can ask for nothing.
 */
export type Principal =
  { readonly role: "keeper" } | { readonly role: "player" | "spectator"; readonly player: string };

export type Request =
  | ({ readonly role: "keeper" } & KeeperRequest)
  | ({ readonly role: "player"; readonly player: string } & PlayerRequest);

export const largestRequestOf = ({ role }: Principal): number =>
  (role === "keeper" ? limits.keeperRequestMax : limits.requestMax).value;

/**
 * The one check of keeper powers: only a keeper's bytes are ever read as a keeper's command.
 * Throws MalformedFrame for anything that this principal cannot send.
 */
export function authorise(principal: Principal, frame: Uint8Array): Request {
  if (frame.length > largestRequestOf(principal)) throw new MalformedFrame("the request is too large");
  switch (principal.role) {
    case "keeper":
      return { role: "keeper", ...decode("KeeperRequest", frame) };
    case "player":
      return { role: "player", player: principal.player, ...decode("PlayerRequest", frame) };
    case "spectator":
      throw new MalformedFrame("a spectator can ask for nothing");
  }
}

/** A keeper may fetch any player's, to see as they do. */
export const mayFetchArtOf = (principal: Principal, player: string): boolean =>
  principal.role === "keeper" || principal.player === player;
