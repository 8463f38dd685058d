// Hears how each player's connection is, and vouches to the authority for those who are signing in.
import { inBackground } from "../../basics/text.ts";
import { announce, onMessage, TROUBLES, type Trouble } from "../../platform/socket/messages.ts";
import type { KeeperConnection } from "../connection.ts";

const CHALLENGE_LENGTH_MAX = 64;

/** Returns what each player's browser last reported, by the player's id. */
export function hearPlayers(connection: KeeperConnection, redraw: () => void): ReadonlyMap<string, Trouble> {
  const troubles = new Map<string, Trouble>();
  connection.onCatchUp(() => announce({ type: "roll-call" }));
  Hooks.on("userConnected", (user) => void troubles.delete(user.id!));
  onMessage(({ type, trouble, challenge }, sender) => {
    if (type !== "report") return;
    troubles.set(sender, TROUBLES.find((each) => each === trouble) ?? "refused");
    const isPlayer = game.users.get(sender)?.isGM === false;
    if (isPlayer && connection.isReady && typeof challenge === "string" && challenge.length <= CHALLENGE_LENGTH_MAX)
      inBackground(connection.command({ kind: "Vouch", challenge, player: sender }));
    redraw();
  });
  return troubles;
}
