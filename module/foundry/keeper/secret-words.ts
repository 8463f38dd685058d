// Finds the names and art of vaulted NPCs in what the keeper's browser is about to send. `secrets.ts` finds ids.
import type { Data } from "../../../schemas/documents.ts";
import type { Shelf } from "../../client/vault/shelf.ts";
import { isNamePublic, isNpc, markOn } from "../platform/documents.ts";
import { cocIdOf } from "../system/read-skills.ts";
import { at, textOf } from "../system/stored-values.ts";
import type { Secret } from "./secrets.ts";

/** Foundry and the system give these to whatever has no art of its own. */
const STOCK_ART = /^(icons|systems)\//;

const sourceOf = (document: { _source: unknown }): Data => document._source as Data;
const artOf = (data: Data): string[] =>
  ["img", "texture.src", "prototypeToken.texture.src"]
    .map((path) => textOf(at(data, path)))
    .filter((src) => !STOCK_ART.test(src));
const wordsOf = (data: Data): string[] => [textOf(data.name), ...artOf(data)];

function vaultedActors(shelf: Shelf): Data[] {
  const ids = shelf.active.flatMap(({ id, scene, actors }) => (markOn(scene) === id ? actors : []));
  return ids.flatMap((id) => game.actors.get(id) ?? []).map(sourceOf);
}

/** Each with its NPC's name. Whatever Foundry holds for everyone, or players may read on a token, is no secret. */
function secretWords(shelf: Shelf): Map<string, string> {
  const actors = vaultedActors(shelf);
  const tokensWhere = (isMarked: boolean): Data[] =>
    game.scenes.filter(({ id }) => Boolean(markOn(id)) === isMarked).flatMap(({ tokens }) => tokens.map(sourceOf));
  const tokens = tokensWhere(true).filter(({ actorId }) => isNpc(actorId as string));
  const known = new Set([
    "",
    ...[...game.actors, ...game.scenes, ...game.users]
      .map(sourceOf)
      .filter((data) => !actors.includes(data))
      .flatMap(wordsOf),
    ...tokensWhere(false).flatMap(wordsOf),
    ...tokens.filter(({ displayName }) => isNamePublic(displayName)).map(({ name }) => name),
  ]);
  const entries = [...actors, ...tokens].flatMap((data) =>
    wordsOf(data).map((word) => [word, textOf(data.name)] as const),
  );
  return new Map(entries.filter(([word]) => !known.has(word)));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

const isLetter = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);

/** "Rat" is not in "Rattle". */
function hasWord(text: string, word: string): boolean {
  for (let from = text.indexOf(word); from >= 0; from = text.indexOf(word, from + 1))
    if (!isLetter(text[from - 1]) && !isLetter(text[from + word.length])) return true;
  return false;
}

/** A word is also looked for as markup and as an address would spell it. */
export function secretWordsIn(payload: unknown, shelf: Shelf): Secret[] {
  const text = textsIn(JSON.parse(JSON.stringify([payload]))).join("\n");
  return [...secretWords(shelf)]
    .filter(([word]) =>
      [word, new Option(word).innerHTML, encodeURI(word.toWellFormed())].some((each) => hasWord(text, each)),
    )
    .map(([, name]) => ({ is: "actor", name }));
}

/** The system finds an actor by its CoC ID too, which a player can guess. */
export function systemIdsIn(payload: unknown, shelf: Shelf): Secret[] {
  const text = JSON.stringify(payload);
  return vaultedActors(shelf)
    .filter((data) => cocIdOf(data) !== "" && hasWord(text, cocIdOf(data)))
    .map(({ name }) => ({ is: "actor", name: textOf(name) }));
}
