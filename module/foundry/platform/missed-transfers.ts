// A player's browser that missed a transfer holds the secrets of a protected scene, or the shell of a released one.
import { markOf } from "../../client/vault/shell.ts";
import { readIndex } from "./database.ts";
import { markOn } from "./documents.ts";

/** As Foundry does itself after a longer drop. */
export async function reloadIfTransferMissed(): Promise<void> {
  const scenes = await readIndex("Scene", ["flags"]);
  if (scenes.some((scene) => markOf(scene) !== markOn(scene._id as string))) location.reload();
}
