// The encrypted copies, as this browser reaches them in Foundry.
import type { BehindNotes } from "../../client/vault/behind.ts";
import { RecoveryCopies } from "../../client/vault/recovery-copies.ts";
import type { VaultReplica } from "../../client/vault/vault-replica.ts";
import { isNpc, markOn } from "../platform/documents.ts";
import { worldFiles } from "../platform/files.ts";
import { notesIn } from "../settings.ts";

export const behindNotes: BehindNotes = { here: notesIn("copiesBehindHere"), shared: notesIn("copiesBehind") };

const isPlayers = (actorId: string): boolean => game.actors.has(actorId) && !isNpc(actorId);

export const copiesOf = (shelf: VaultReplica, onChange: () => void): RecoveryCopies =>
  new RecoveryCopies(shelf, { files: worldFiles, behind: behindNotes, protectionIdOn: markOn, isPlayers, onChange });
