// What a keeper should know before a scene is protected.
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { isTrigger } from "../../../../schemas/foundry-data/effects.ts";
import { isVideo } from "../../../../schemas/wire/pictures.ts";
import { splitScene } from "../../../client/vault/shell.ts";
import { actorsUsedBy } from "../../../client/vault/transfer.ts";
import { t } from "../../basics/text.ts";
import { collections, isNpc, players, protectionIdOn } from "../../platform/documents.ts";
import { gameSystem } from "../../systems/current.ts";

export interface ProtectPreview {
  readonly npcs: readonly { id: string; name: string }[];
  readonly readable: readonly string[];
  readonly changes: readonly string[];
  readonly hasVideo: boolean;
}

/** Throws for a scene that cannot be protected. */
export function previewProtect(sceneId: string): ProtectPreview {
  const unsupported = gameSystem().whyUnsupported();
  if (unsupported) throw new Error(unsupported);
  const data = game.scenes.get(sceneId)!.toObject() as Data;
  const listed = (collection: string): Data[] => (data[collection] ?? []) as Data[];
  if (
    game.combats.some(
      (combat) => combat.scene?.id === sceneId || combat.combatants.some((each) => each.sceneId === sceneId),
    )
  ) {
    throw new Error(t("hasCombat"));
  }
  const actors = actorsUsedBy(splitScene(data, collections())).flatMap((id) => game.actors.get(id) ?? []);
  const npcs = actors.filter(({ id }) => isNpc(id));
  const namesOf = (documents: readonly { name: string }[]): string[] => documents.map(({ name }) => name);
  const characters = actors.filter((actor) => !npcs.includes(actor));
  const elsewhere = game.scenes.filter(
    ({ id, tokens }) =>
      id !== sceneId && !protectionIdOn(id) && tokens.some(({ actorId }) => npcs.some((npc) => npc.id === actorId)),
  );
  const online = players().filter(({ active }) => active);
  const triggers = listed("regions").filter(({ behaviors }) =>
    (behaviors as Data[] | undefined)?.some(({ type, disabled }) => !disabled && isTrigger(type as string)),
  );
  const unlinked = listed("tokens").filter(
    ({ actorId, actorLink }) => !actorLink && characters.some(({ id }) => id === actorId),
  );
  const isLeaving = (actorId: string): boolean => npcs.some(({ id }) => id === actorId);
  const cards = game.messages.filter((message) => gameSystem().secrecy.isOpenCardOf(message, isLeaving));

  const when = (condition: unknown, text: () => string): string[] => (condition ? [text()] : []);
  return {
    npcs: npcs.map(({ id, name }) => ({ id, name })),
    hasVideo: [data, ...listed("levels")].some(({ background }) =>
      isVideo(((background as Data | undefined)?.src ?? "") as string),
    ),
    readable: [
      t("readableShell"),
      ...when(characters.length, () => t("readableCharacters", { names: namesOf(characters) })),
      ...when(elsewhere.length, () => t("readableElsewhere", { names: namesOf(elsewhere) })),
      t("readableRest"),
      ...when(online.length, () => t("readableOnline", { names: namesOf(online) })),
    ],
    changes: [
      t("changeArt"),
      ...when(listed("levels").length > 1, () => t("changeLevels")),
      ...when(listed("notes").length + listed("drawings").length, () => t("changeNotes")),
      ...when(triggers.length, () => t("changeTriggers", { names: namesOf(triggers as { name: string }[]) })),
      ...when(unlinked.length, () => t("changeUnlinked", { names: namesOf(unlinked as { name: string }[]) })),
      ...when(cards.length, () => t("changeCards", { count: cards.length })),
      ...when(listed("sounds").length, () => t("changeSounds")),
    ],
  };
}
