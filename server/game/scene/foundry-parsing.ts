// Parsing is the slowest part of an import, and an edit leaves nearly every document as it was.
import { parseAs } from "./fields.ts";
import { foundryScene, PLACEABLES, type FoundryScene } from "./foundry-format.ts";
import { checkCount } from "./limits.ts";

const COUNTED = ["walls", "lights", "sounds", "tokens", "tiles", "regions", "levels"] as const;

const COLLECTIONS = Object.entries(PLACEABLES).map(([name, type]) => ({
  name,
  type,
  parsed: new WeakMap<object, object>(),
}));

/** A placeable that is frozen is taken never to change, at any depth. It is parsed once, and always to one object. */
export function parseFoundryScene(json: unknown): FoundryScene {
  const rest: Record<string, unknown> = { ...(json as object) };
  for (const name of COUNTED) if (Array.isArray(rest[name])) checkCount(rest[name].length, name);
  const lists: Record<string, object[]> = {};
  for (const { name, type, parsed } of COLLECTIONS) {
    const documents = rest[name];
    if (!Array.isArray(documents)) continue;
    const list: object[] = [];
    for (const document of documents as object[]) {
      let data = parsed.get(document);
      if (data === undefined) {
        data = type.safeParse(document).data;
        // The whole scene, for a refusal that names the first fault by its path.
        if (data === undefined) return parseAs(foundryScene, json);
        if (Object.isFrozen(document)) parsed.set(document, data);
      }
      list.push(data);
    }
    [rest[name], lists[name]] = [[], list];
  }
  return { ...parseAs(foundryScene, rest), ...lists };
}
