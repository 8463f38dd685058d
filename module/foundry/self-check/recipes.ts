// What the self-check's documents are made from, the best way first.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { isNpc } from "../platform/documents.ts";
import { database } from "../platform/storage/database.ts";
import { gameSystem } from "../systems/current.ts";
import type { Recipe } from "./fixtures.ts";
import { layOut, WALL_CASES } from "./samples.ts";

const NAME = "Keyhole check";
const ACTORS_READ = 3;

/** Read from Foundry's server, so that nothing of the vault's is ever copied into the open. */
export async function actorsToCopy(isVaulted: (id: string) => boolean): Promise<Data[]> {
  const ids = game.actors.map(({ id }) => id).filter((id) => !isVaulted(id));
  const npcsFirst = [...ids.filter(isNpc), ...ids.filter((id) => !isNpc(id))];
  return database.actors(npcsFirst.slice(0, ACTORS_READ));
}

const fresh = (types: readonly string[], data: Data): Recipe[] =>
  [...new Set(types)].map((type) => ({ label: `a new ${type}`, data: { ...data, type } }));

function copyOf(original: Data | undefined, data: Data): Recipe[] {
  if (original === undefined) return [];
  const { _id, _stats, folder: _folder, ...rest } = original;
  const flags = { ...(rest.flags as Data | undefined), ...(data.flags as Data | undefined) };
  const copy = { ...rest, ...data, flags, ownership: { default: 0 } };
  return [{ label: `a copy of the world's ${original.type as string}`, data: copy }];
}

export function actorRecipes(stored: readonly Data[], flags: Data): Recipe[] {
  const { samples } = gameSystem();
  const data = { name: NAME, flags };
  return [
    ...fresh(samples.npcTypes(stored), data),
    ...copyOf(stored[0] && samples.withoutRandomValues(stored[0]), data),
  ];
}

/** With values that the game system would roll again if it saw the token created. */
export const rollable = (recipe: Recipe): Recipe => ({
  ...recipe,
  data: { ...gameSystem().samples.randomValues, ...recipe.data },
});

/** By the type of document that is written. An actor's is a change, and the others are added to it. */
export function editRecipes(stored: readonly Data[], marker: string): Record<string, Recipe[]> {
  const items = stored.flatMap((actor) => (actor.items ?? []) as Data[]);
  const types = gameSystem().samples.itemTypes(items.map(({ type }) => type as string));
  const item = items.find(({ type }) => types.includes(type as string));
  return {
    Actor: [{ label: "a new name", data: { name: `${marker} renamed` } }],
    Item: [...fresh(types, { name: NAME }), ...copyOf(item, { name: NAME })],
    ActiveEffect: [{ label: "a new effect", data: { name: NAME } }],
  };
}

export function placeableRecipe(collection: string, actorId: string): Recipe {
  const place = { x: 100, y: 800 };
  const samples: Record<string, Data> = {
    walls: { c: [100, 800, 200, 800] },
    sounds: { ...place, radius: 5 },
    tiles: { ...place, width: 100, height: 100 },
    drawings: { ...place, shape: { type: "r", width: 100, height: 100 }, strokeWidth: 4 },
    templates: { ...place, distance: 5 },
    regions: { name: "Region" },
    tokens: { ...place, name: "Token", actorId },
  };
  return { label: "a new one", data: samples[collection] ?? place };
}

export function sceneRecipe(tokens: readonly Data[], flags: Data): Recipe {
  const data = {
    name: NAME,
    active: false,
    navigation: false,
    width: 2000,
    height: 1000,
    padding: 0,
    grid: { type: 1, size: 100, distance: 5 },
    flags,
    walls: WALL_CASES.map(({ wall }, index) => ({ _id: foundry.utils.randomID(), c: layOut(index).c, flags, ...wall })),
    tokens: tokens.map((token, index) => ({ ...token, actorLink: false, x: 100 + 200 * index, y: 100 })),
  };
  return { label: "a new one", data, options: { keepEmbeddedIds: true } };
}
