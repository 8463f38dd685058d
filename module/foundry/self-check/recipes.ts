// What the self-check's documents are made from, the best way first.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { isNpc } from "../platform/documents.ts";
import { database } from "../platform/storage/database.ts";
import { isCoc7 } from "../systems/coc7/version.ts";
import type { Recipe } from "./fixtures.ts";
import { layOut, WALL_CASES } from "./wall-cases.ts";

const NAME = "Keyhole check";
const ACTORS_READ = 3;
/** CoC7 opens a dialog for some of its other types. */
const COC7_ITEMS = ["skill", "item"];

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

/** CoC7 would roll them, or ask whether to, for each token that the check creates. */
function withoutFormulas(actor: Data | undefined): Data | undefined {
  const copy = structuredClone(actor);
  const { characteristics = {} } = (copy?.system ?? {}) as { characteristics?: Record<string, Data> };
  if (isCoc7()) for (const characteristic of Object.values(characteristics)) characteristic.formula = "";
  return copy;
}

export function actorRecipes(stored: readonly Data[], flags: Data): Recipe[] {
  const types = isCoc7() ? ["npc", "creature"] : [...stored.map(({ type }) => type as string), "npc"];
  return [...fresh(types, { name: NAME, flags }), ...copyOf(withoutFormulas(stored[0]), { name: NAME, flags })];
}

/** With a characteristic that the CoC7 system would roll again if it saw the token created. */
export const rollable = (recipe: Recipe): Recipe =>
  isCoc7()
    ? { ...recipe, data: { system: { characteristics: { str: { formula: "5*3d6", value: 50 } } }, ...recipe.data } }
    : recipe;

/** By the type of document that is written. An actor's is a change, and the others are added to it. */
export function editRecipes(stored: readonly Data[], marker: string): Record<string, Recipe[]> {
  const item = stored
    .flatMap(({ items }) => (items ?? []) as Data[])
    .find(({ type }) => !isCoc7() || COC7_ITEMS.includes(type as string));
  const types = isCoc7() ? COC7_ITEMS : item ? [item.type as string] : [];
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
