// Finds the list that a write addresses. The server and every page keep the same plain lists, and change them here.
import { applyChanges, plain, withDefaults } from "./changes.ts";
import { childrenOf, PRIMARY } from "./schema.ts";

const byId = (list, id) => list?.find(({ _id }) => _id === id);

/**
 * A delta's list lies over its base actor's. [inferred] Changing an inherited
 * document copies it into the delta, and deleting one leaves a tombstone.
 */
function overlay(inherited, own = []) {
  const added = own.filter(({ _id }) => !byId(inherited, _id));
  return [...inherited.map((source) => byId(own, source._id) ?? source), ...added].filter((one) => !one._tombstone);
}

/** An unlinked token's actor: the world's actor merged with the token's delta. */
export function mergeDelta(base, delta) {
  const { _id, items, effects, ...fields } = delta ?? {};
  const overrides = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  return {
    ...withDefaults(base, overrides),
    items: plain(overlay(base.items ?? [], items)),
    effects: plain(overlay(base.effects ?? [], effects)),
  };
}

function listIn(holder, field, type, inherited = []) {
  const all = () => (inherited.length ? overlay(inherited, holder[field]) : (holder[field] ?? []));
  const find = (id) => byId(all(), id);
  const put = (source) => {
    const list = (holder[field] ??= []);
    const index = list.findIndex(({ _id }) => _id === source._id);
    list[index < 0 ? list.length : index] = source;
    return source;
  };
  const edit = (id) => {
    if (!find(id)) throw new Error(`${type} "${id}" does not exist!`);
    return byId(holder[field], id) ?? put(plain(find(id)));
  };
  const remove = (id) => {
    const source = edit(id);
    if (byId(inherited, id)) put({ _id: id, _tombstone: true });
    else holder[field].splice(holder[field].indexOf(source), 1);
  };
  return { all, find, put, edit, remove };
}

/** In v14 the first write makes the delta, with the token's id. In v13 it has an id of its own, from the server. */
export const deltaIdOf = (token, generation) => token.delta?._id ?? (generation >= 14 ? token._id : null);

/** A write must name the delta's id (https://github.com/foundryvtt/foundryvtt/issues/9657). */
function deltaOf(token, generation) {
  const _id = deltaIdOf(token, generation);
  const edit = (id) => {
    if (!id || id !== _id) throw new Error(`ActorDelta "${id}" does not exist!`);
    return (token.delta ??= { _id });
  };
  return { all: () => [edit(_id)], find: edit, edit };
}

/** The list of `type` under `parentUuid`, and `lineage`: each document on the way to it, as `{ type, source }`. */
export function placeOf(world, generation, type, parentUuid) {
  const steps = parentUuid?.split(".") ?? [];
  const lineage = [];
  const listUnder = (name) => {
    const parent = lineage.at(-1);
    if (!parent && PRIMARY[name]) return listIn(world, PRIMARY[name], name);
    if (parent?.type === "Token" && name === "ActorDelta") return deltaOf(parent.source, generation);
    const field = childrenOf(parent?.type, generation).find(([child]) => child === name)?.[1];
    if (!field) throw new Error(`${name} is not a valid document type in ${parentUuid ?? "the world"}`);
    const base = parent.type === "ActorDelta" ? byId(world.actors, lineage.at(-2).source.actorId) : undefined;
    return listIn(parent.source, field, name, base?.[field]);
  };
  while (steps.length) {
    const [step, id] = steps.splice(0, 2);
    // v13 names a synthetic actor `Actor` (laurigates/foundryvtt-mcp pull 187), and v14 `ActorDelta`.
    if (step === "Actor" && lineage.length && generation >= 14) throw new Error(`${parentUuid} is not a valid parent`);
    const isSynthetic = step === "Actor" && lineage.length > 0;
    const [name, named] = isSynthetic ? ["ActorDelta", deltaIdOf(lineage.at(-1).source, generation)] : [step, id];
    lineage.push({ type: name, source: listUnder(name).edit(named) });
  }
  return { ...listUnder(type), lineage };
}

/** Carries out a response's `result`. A create puts a document in the stead of one with its id [inferred]. */
export function commit(place, { type, action, operation, result }) {
  for (const entry of result) {
    if (action === "create") place.put(plain(entry));
    else if (action === "delete") place.remove(entry);
    else {
      const { _id, ...changes } = entry;
      applyChanges(type, place.edit(_id), changes, operation.recursive !== false);
    }
  }
}
