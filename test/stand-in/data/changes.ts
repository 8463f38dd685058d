// Update data: dotted keys, diffs and merging.
import { childrenOf, randomID } from "./schema.ts";

export const isRecord = (value) => value?.constructor === Object;

/** As it would be after a trip over the socket. Live documents become their source. */
export const plain = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/** `{ "a.b": 1 }` becomes `{ a: { b: 1 } }`. */
export function expand(changes) {
  if (!isRecord(changes)) return changes;
  const expanded = {};
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const last = keys.pop();
    const holder = keys.reduce((object, key) => (object[key] ??= {}), expanded);
    holder[last] =
      isRecord(holder[last]) && isRecord(value) ? withDefaults(holder[last], expand(value)) : expand(value);
  }
  return expanded;
}

/** A copy of `value`, with whatever it lacks taken from `defaults`. */
export function withDefaults(defaults, value) {
  if (value === undefined) return plain(defaults);
  if (!isRecord(defaults) || !isRecord(value)) return plain(value);
  return Object.fromEntries(
    Object.keys({ ...defaults, ...value }).map((key) => [key, withDefaults(defaults[key], value[key])]),
  );
}

/** The part of `changes` that would alter `source`. */
export function difference(source, changes) {
  const altered = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) altered[key] = null;
    } else if (isRecord(value) && isRecord(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) altered[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(source[key])) altered[key] = value;
  }
  return altered;
}

/** Alters `source` in place. `type` is its document name, or undefined for an object inside a document. */
export function applyChanges(type, source, changes, recursive = true) {
  for (const [marked, value] of Object.entries(changes)) {
    const key = marked.replace(/^[-=]=/, "");
    const merging = recursive && key === marked;
    const childType = childrenOf(type).find(([, field]) => field === key)?.[0];
    if (marked.startsWith("-=")) delete source[key];
    else if (childType && Array.isArray(value)) source[key] = upsert(childType, merging ? source[key] : [], value);
    else if (isRecord(value)) {
      const innerType = type === "Token" && key === "delta" ? "ActorDelta" : undefined;
      source[key] = applyChanges(innerType, merging && isRecord(source[key]) ? source[key] : {}, value);
    } else source[key] = plain(value);
  }
  return source;
}

/** [inferred] A recursive update of an embedded array merges by id, adds what is new and removes nothing. */
function upsert(type, stored, changes) {
  const list = stored ?? [];
  for (const change of changes) {
    const held = change._id && list.find(({ _id }) => _id === change._id);
    if (held) applyChanges(type, held, change);
    else list.push({ ...plain(change), _id: change._id ?? randomID() });
  }
  return list;
}
