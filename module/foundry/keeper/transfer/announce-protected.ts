// Tells players' pages which scenes have left Foundry, so that one which has held any is loaded again.
import type { VaultReplica } from "../../../client/vault/vault-replica.ts";
import { announce, onMessage } from "../../platform/socket/messages.ts";

/** Returns what to call after each change in the keeper's browser. */
export function announceProtected(replica: VaultReplica): () => void {
  let announced = "";
  const review = (): void => {
    const scenes = replica.active.flatMap(({ scene, phase, isScratch }) =>
      phase === "protected" && !isScratch ? scene : [],
    );
    if (scenes.join() !== announced && scenes.length > 0) announce({ type: "protected", scenes });
    announced = scenes.join();
  };
  // A page that was still loading did not hear it.
  onMessage(({ type }) => {
    if (type !== "report") return;
    announced = "";
    review();
  });
  return review;
}
