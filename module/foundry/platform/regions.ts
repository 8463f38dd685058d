// Foundry's regions, and its teleports between scenes.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import type { AnyDocument } from "./documents.ts";
import { withMethod } from "./patches.ts";

export interface Destination {
  readonly parent: Scene.Stored;
  teleportToken(token: TokenDocument): Promise<unknown>;
}

/** The ids of the regions that a token is in, from its data or from a change to it. */
export const regionsIn = (token: object): string[] => ((token as Data)._regions ?? []) as string[];

/** The UUIDs of the regions that these lead to. */
export const teleportDestinationsOf = (scene: Scene, regions: readonly string[]): string[] =>
  regions
    .flatMap((id) => ((scene.regions.get(id)?.toObject() as Data | undefined)?.behaviors ?? []) as Data[])
    .filter(({ type, disabled }) => type === "teleportToken" && !disabled)
    .flatMap(({ system }) => [(system as Data).destination ?? (system as Data).destinations ?? []].flat() as string[]);

/** The new token also gets `fields`. The old one stays, and `onDeletion` gets the options that it would have gone with. */
export async function teleportWithoutDeleting(
  token: TokenDocument,
  region: Destination,
  fields: Data,
  signal: AbortSignal,
  onDeletion: (options: unknown) => void,
): Promise<void> {
  const hook = Hooks.on("preCreateToken", (created, _data, options) => {
    if (created.parent !== region.parent || created.actorId !== token.actorId) return true;
    (created as unknown as AnyDocument).updateSource({ ...fields });
    (options as Data).keepId = true;
    return !signal.aborted;
  });
  const putOff = (options: unknown): Promise<TokenDocument> => {
    onDeletion(options);
    return Promise.resolve(token);
  };
  await withMethod(token, "delete", putOff, () => region.teleportToken(token)).finally(() =>
    Hooks.off("preCreateToken", hook),
  );
}
