// Foundry saves a scene's thumbnail under a name that any player can work out, so the picture itself has to move.
import { base64 } from "@scure/base";
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { readWorldFile, uploadWorldFile } from "./files.ts";

const FOLDER = "assets/scenes";

/** A WebP of one pixel. */
const BLANK = "UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";

/** As a document for the vault. Undefined if there is none, or it is blank. */
export async function readThumbnail(sceneId: string): Promise<Data | undefined> {
  const name = `${sceneId}-thumb.${game.scenes.get(sceneId)?.thumb?.includes("-thumb.png") ? "png" : "webp"}`;
  const bytes = await readWorldFile(`${FOLDER}/${name}`);
  const picture = bytes && base64.encode(bytes);
  return picture && picture !== BLANK ? { _id: name, picture } : undefined;
}

/** A module cannot delete a file, so without a picture it is blanked. A transfer finds a failure by reading it back. */
export async function writeThumbnail(name: string, picture: unknown = BLANK): Promise<void> {
  const [bytes, type] = [base64.decode(picture as string), `image/${name.split(".").at(-1)!}`];
  await uploadWorldFile(`${FOLDER}/${name}`, bytes, type).catch(() => undefined);
}
