// The lists in a keeper's commands that cost more than their length, or that go on to a player.
import type { KeeperCommand } from "../../../schemas/wire/messages.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { checkLimit, quoted } from "../../basics/refusal.ts";

export function checkSizes(command: KeeperCommand): void {
  if (command.kind === "SetRoster") checkLimit("the world", command.players.length, limits.playersMax);
  if (command.kind === "SetActors") {
    for (const { actor, ratings } of command.actors)
      checkLimit(`the actor ${quoted(actor)}`, ratings.length, limits.secretRatingsMax);
  }
  if (command.kind === "NoteSheets") {
    for (const { name, claims, pools } of command.investigators)
      checkLimit(`the sheet of ${quoted(name)}`, claims.length + pools.length, limits.sheetEntriesMax);
  }
}
