// The encrypted copies, as this browser reaches them in Foundry.
import type { BehindNotes } from "../../../client/vault/behind.ts";
import { RecoveryCopies } from "../../../client/vault/recovery-copies.ts";
import type { VaultReplica } from "../../../client/vault/vault-replica.ts";
import { browserStore, notesIn, storeInBrowser } from "../../basics/settings.ts";
import { inBackground } from "../../basics/text.ts";
import { isNpc, protectionIdOn } from "../../platform/documents.ts";
import { worldFiles } from "../../platform/storage/files.ts";
import { warnBeforeUnload } from "../../ui/dialogs.tsx";
import type { KeeperConnection } from "../connection.ts";

export const behindNotes: BehindNotes = { here: notesIn("copiesBehindHere"), shared: notesIn("copiesBehind") };

const isPlayers = (actorId: string): boolean => game.actors.has(actorId) && !isNpc(actorId);

export function recoveryCopiesOf(
  connection: KeeperConnection,
  replica: VaultReplica,
  onChange: () => void,
): RecoveryCopies {
  const copies = new RecoveryCopies(replica, {
    files: worldFiles,
    behind: behindNotes,
    protectionIdOn,
    isPlayers,
    onChange,
  });
  connection.becameReady.on(({ recoveryKey }) => {
    const { recoveryKeys = [] } = browserStore();
    inBackground(storeInBrowser({ recoveryKeys: [...new Set([recoveryKey, ...recoveryKeys])] }));
  });
  warnBeforeUnload(() => copies.behind.length > 0);
  // A browser may skip the first, and may be too late to send anything in the second.
  for (const event of ["beforeunload", "pagehide"]) addEventListener(event, () => copies.shareBehind());
  return copies;
}
