// Finds vaulted documents in whatever the keeper's browser is about to send.
import { isActorKey, partsOf, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { staysInPart } from "../../../client/vault/shell.ts";
import type { VaultReplica } from "../../../client/vault/vault-replica.ts";
import { collections, documentAt, isPlayersActor, protectionIdOn } from "../../platform/documents.ts";

export interface Secret {
  readonly is: "scene" | "actor" | "placeable";
  readonly name: string;
}

const IDS = /(?<![A-Za-z0-9])[A-Za-z0-9]{16}(?![A-Za-z0-9])/g;

export const idsIn = (payload: unknown): Set<string> => new Set(JSON.stringify(payload).match(IDS));

function isSecretPlaceable(sceneId: string, key: string, data: Data, mentioned: ReadonlySet<string>): boolean {
  // That an investigator has a token is no secret, and Foundry names it in every card that it speaks.
  if (typeof data.actorId === "string" && isPlayersActor(data.actorId)) return false;
  // A duplicate from before the protection has the same ids.
  return (
    mentioned.has(sceneId) ||
    !game.scenes.some(({ id }) => protectionIdOn(id) === undefined && documentAt(id, key) !== undefined)
  );
}

export function secretsIn(payload: unknown, replica: VaultReplica): Secret[] {
  const mentioned = idsIn(payload);
  if (mentioned.size === 0) return [];
  // Only a scene's own data holds its protection's id.
  const whole = game.scenes.find(({ id }) => mentioned.has(protectionIdOn(id) ?? ""));
  if (whole) return [{ is: "scene", name: whole.name }];
  return replica.active.flatMap(({ id: protection, scene, name, actors }): Secret[] => {
    if (protectionIdOn(scene) !== protection) return [];
    const keys = [...mentioned].flatMap((id) =>
      actors.includes(id) ? [`actors/${id}`] : collections().map((each) => `${each}/${id}`),
    );
    return keys.flatMap((key): Secret[] => {
      const data = staysInPart(key) ? null : replica.documentAt(protection, key);
      if (data === null || (!isActorKey(key) && !isSecretPlaceable(scene, key, data, mentioned))) return [];
      const named = (data.name as string | undefined) || `${name}: ${partsOf(key).collection}`;
      return [{ is: isActorKey(key) ? "actor" : "placeable", name: named }];
    });
  });
}

/** An exported or duplicated actor may have lost its id on the way, but not its name. */
export function copiesOfActors(created: readonly Data[], replica: VaultReplica): Secret[] {
  const names = replica.active.flatMap(({ actors }) => actors.flatMap((id) => game.actors.get(id)?.name ?? []));
  const isCopied = (name: string): boolean =>
    created.some((data) => data.name === name || String(data.name).startsWith(`${name} (`));
  return names.filter(isCopied).map((name) => ({ is: "actor", name }));
}
