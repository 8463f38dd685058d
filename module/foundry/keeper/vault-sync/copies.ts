// The encrypted copies, as this browser reaches them in Foundry.
import type { BehindNotes } from "../../../client/vault/behind.ts";
import { RecoveryCopies } from "../../../client/vault/recovery-copies.ts";
import type { VaultReplica } from "../../../client/vault/vault-replica.ts";
import { notesIn } from "../../basics/settings.ts";
import { isNpc, protectionIdOn } from "../../platform/documents.ts";
import { worldFiles } from "../../platform/storage/files.ts";

export const behindNotes: BehindNotes = { here: notesIn("copiesBehindHere"), shared: notesIn("copiesBehind") };

const isPlayers = (actorId: string): boolean => game.actors.has(actorId) && !isNpc(actorId);

export const copiesOf = (replica: VaultReplica, onChange: () => void): RecoveryCopies =>
  new RecoveryCopies(replica, {
    files: worldFiles,
    behind: behindNotes,
    protectionIdOn: protectionIdOn,
    isPlayers,
    onChange,
  });
