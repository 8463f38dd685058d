import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { effectsIn } from "../../../../schemas/foundry-data/effects.ts";
import type { ActorTraits, Seat } from "../../../../schemas/wire/messages.ts";
import { hooksAfterWrites, players, protectionIdOn } from "../../platform/documents.ts";
import { gameSystem } from "../../systems/current.ts";

/** Who plays, what they own and which scenes they may look at, as Foundry has it. */
export function seats(): Seat[] {
  return players().map((user) => ({
    id: user.id,
    name: user.name,
    actors: game.actors.filter((actor) => actor.testUserPermission(user, "OWNER")).map(({ id }) => id),
    stages: game.scenes
      .filter((scene) => scene.active || scene.testUserPermission(user, "LIMITED"))
      .flatMap(({ id }) => protectionIdOn(id) ?? []),
    activeScene: game.scenes.active?.id ?? "",
  }));
}

/** The authority keeps what it was last told of a token, so one that is linked later must still be reported. */
const onceUnlinked = new Set<string>();

/** An unlinked token has ratings of its own. Its effects reach the authority in its document. */
function tokenTraits({ id, parent, actor, actorLink }: TokenDocument): ActorTraits[] {
  // A duplicated scene has the same ids for its tokens.
  const key = `${protectionIdOn(parent?.id)}.Token.${id}`;
  if (!actorLink) onceUnlinked.add(key);
  return actor && onceUnlinked.has(key)
    ? [{ actor: key, effects: [], ratings: gameSystem().sheets.secretRatingsOf(actor) }]
    : [];
}

/** Of every actor that this browser has, so that the authority knows who is invisible before their token comes. */
export const actorTraits = (): ActorTraits[] => [
  ...game.actors.map((actor) => ({
    actor: actor.id,
    effects: effectsIn(actor._source as unknown as Data).filter(({ blinds, conceals }) => blinds || conceals),
    ratings: gameSystem().sheets.secretRatingsOf(actor),
  })),
  ...game.scenes
    .filter(({ id }) => protectionIdOn(id) !== undefined)
    .flatMap(({ tokens }) => tokens.contents.flatMap(tokenTraits)),
];

export const ROSTER_HOOKS = hooksAfterWrites("User", "Actor", "Item", "ActiveEffect", "Scene", "Token");
