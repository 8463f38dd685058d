import { toPixels } from "../../../../geometry/basics/fixed.ts";
import type { Command } from "../../../client/vault/vault-replica.ts";
import { t } from "../../basics/text.ts";
import { protectionIdOn } from "../../platform/documents.ts";

/** Puts a player's token beside another investigator, making one if need be, and gives them that one's map. */
export async function placeWithParty(command: Command, scene: Scene.Stored, user: User.Stored): Promise<void> {
  const owned = game.actors.filter((actor) => actor.testUserPermission(user, "OWNER"));
  // Of several actors, a pet or a car may be one, so only the chosen character will do.
  const actor = user.character ?? (owned.length === 1 ? owned[0] : undefined);
  if (!actor) throw new Error(t("noCharacter", { name: user.name }));
  const stage = protectionIdOn(scene.id)!;
  const { at, level, elevation, beside } = (await command({ kind: "FindPlace", stage, player: user.id })).place!;
  await command({ kind: "ShareMap", stage, from: beside, player: user.id });

  const existing = scene.tokens.find(({ actorId }) => actorId === actor.id);
  const token = existing ?? (await actor.getTokenDocument({}, { parent: scene } as never));
  const { width, height } = token.getSize();
  const place = {
    x: Math.round(toPixels(at.x) - width / 2),
    y: Math.round(toPixels(at.y) - height / 2),
    elevation,
    ...(level && { level }),
  };
  if (existing) await existing.move({ ...place, action: "displace" });
  else await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), ...place }] as never);
}
