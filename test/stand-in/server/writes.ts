// The server's share of a write: ids, permissions, `_stats` and the response.
import { createHash } from "node:crypto";
import { plain, withDefaults } from "../data/changes.ts";
import { obeyDarknessLock } from "../data/darkness.ts";
import { fieldsOf } from "../data/fields.ts";
import { isGM, mayWrite } from "../data/permissions.ts";
import { commit, placeOf } from "../data/places.ts";
import { childrenOf, PRIMARY, randomID, validate, VERSIONS, walk } from "../data/schema.ts";
import { displacedBy, sideEffectsOf } from "./side-effects.ts";

const idFrom = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Every v13 token has a delta, whose id is not the token's. It follows from it here, so that two worlds can be equal. */
export function giveDelta(generation, type, source) {
  if (type !== "Token" || generation >= 14 || source.delta?._id) return;
  source.delta = { ...withDefaults(fieldsOf(type, generation).delta, source.delta ?? {}), _id: idFrom(source._id) };
}

/** A world setting is a document with its value as JSON. */
function listsOf(world) {
  const lists = Object.fromEntries(Object.values(PRIMARY).map((field) => [field, world[field]]));
  const settings = Object.entries(world.settings).map(([key, value]) => ({
    _id: idFrom(key),
    key,
    value: JSON.stringify(value),
  }));
  return { ...lists, settings, packs: world.packs };
}

/** A copy of every document, as a page gets them. */
export const documentsOf = (world) => plain(listsOf(world));

function store(world, draft) {
  const settings = Object.fromEntries(draft.settings.map(({ key, value }) => [key, JSON.parse(value)]));
  Object.assign(world, draft, { settings });
}

function placeFor(draft, generation, { type, operation: { pack, parentUuid } }) {
  if (!pack) return placeOf(draft, generation, type, parentUuid);
  if (!draft.packs[pack]) throw new Error(`The compendium ${pack} does not exist`);
  return placeOf({ [PRIMARY[type]]: draft.packs[pack] }, generation, type, parentUuid);
}

function resultOf(draft, { generation, system: { manifest } }, user, place, { type, action, operation, sideEffect }) {
  const check = (source, changes?) => {
    const lineage = [...place.lineage, { type, source }];
    if (sideEffect) return;
    if (operation.pack ? isGM(user) : mayWrite(draft, user, action, lineage, changes)) return;
    throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${source._id}]`);
  };
  const stamped = (data, stats, more = {}) => {
    if (!("_stats" in fieldsOf(type, generation))) return data;
    const versions = { coreVersion: VERSIONS[generation], systemId: manifest.id, systemVersion: manifest.version };
    return { ...data, _stats: { ...stats, ...versions, modifiedTime: Date.now(), lastModifiedBy: user._id, ...more } };
  };

  if (action === "create") {
    const taken = new Set(place.all().map(({ _id }) => _id));
    return operation.data.map((data) => {
      walk(type, data, (name, source) => {
        // [inferred] A new scene's Levels keep their ids, since its other documents name them.
        const kept = source === data ? operation.keepId : operation.keepEmbeddedIds || name === "Level";
        if (!kept || !source._id) source._id = randomID();
        giveDelta(generation, name, source);
      });
      // A GM's new Region is recorded as theirs by name too, which changes nothing that a GM may do.
      if (type === "Region" && generation >= 14 && !isGM(user))
        data.ownership = { default: 0, ...data.ownership, [user._id]: 3 };
      if (type === "Setting") data._id = idFrom(data.key);
      else if (taken.has(data._id)) throw new Error(`The _id [${data._id}] already exists in the ${type} collection`);
      taken.add(data._id);
      validate(type, data);
      check(data);
      return stamped(data, data._stats, { createdTime: Date.now() });
    });
  }
  if (action === "update") {
    const result = operation.updates.map((changes) => {
      const source = place.edit(changes._id);
      check(source, changes);
      if (type === "Scene" && generation >= 14) obeyDarknessLock(source, changes);
      return stamped(changes, source._stats);
    });
    // [inferred] v13 puts the scene that was active into the same result.
    return type === "Scene" && generation < 14 && !operation.pack ? [...displacedBy(result, place), ...result] : result;
  }
  if (action !== "delete") throw new Error(`${action} is not a database action`);
  const ids = operation.deleteAll ? place.all().map(({ _id }) => _id) : operation.ids;
  for (const id of ids) check(place.edit(id));
  // [inferred] A v14 scene always has a Level.
  if (type === "Level" && ids.length && place.all().every(({ _id }) => ids.includes(_id))) {
    throw new Error("The last Level of a Scene cannot be deleted");
  }
  return ids;
}

/** Custom options come back to everyone. [inferred] The payload and `parent` do not. */
function responseTo({ type, action, operation, sideEffect }, userId, outcome) {
  const { parent: _parent, data: _data, updates: _updates, ids: _ids, ...options } = operation;
  const mark = sideEffect && { sideEffect };
  return { type, action, operation: options, userId, broadcast: action !== "get", ...mark, ...outcome };
}

/** Children that a parent's update drops stay on disk (https://github.com/foundryvtt/foundryvtt/issues/13347). */
function orphansOf(place, { type, action, result }) {
  const dropped = (changes, field) =>
    (place.find(changes._id)[field] ?? []).filter(({ _id }) => !changes[field].some((kept) => kept._id === _id));
  if (action !== "update") return [];
  return result.flatMap((changes) =>
    childrenOf(type).flatMap(([, field]) => (Array.isArray(changes[field]) ? dropped(changes, field) : [])),
  );
}

/** The requests, each after those that v14's server makes of itself because of it. */
export const withSideEffects = ({ world, generation }, requests) =>
  requests.flatMap((request) => [...(generation >= 14 ? sideEffectsOf(world, request) : []), request]);

/**
 * Returns a response for each request. If one fails, or has an error in `refusals`, nothing is written, and the others
 * are answered as though it had been: so modules say of a batch in 14.364, and [inferred] it is so with side effects.
 */
export function write(host, user, requests, refusals) {
  const { world, generation } = host;
  const draft = { ...documentsOf(world), orphans: [...world.orphans] };
  const responses = requests.map((given) => {
    const request = plain(given);
    try {
      if (refusals.has(given)) throw refusals.get(given);
      if (request.action === "get") return read(host, user, request);
      const place = placeFor(draft, generation, request);
      const response = responseTo(request, user._id, { result: resultOf(draft, host, user, place, request) });
      if (request.operation.recursive === false) draft.orphans.push(...orphansOf(place, response));
      commit(place, response);
      return response;
    } catch ({ message }) {
      return responseTo(request, user._id, { error: { message } });
    }
  });
  if (!responses.some(({ error }) => error)) store(world, draft);
  return responses;
}

/** Anyone may read anything. A query matches by equality, and [inferred] only at the top. */
export function read({ world, generation, system }, user, request) {
  const { query = {}, parentUuid } = request.operation;
  const matches = (source) => parentUuid || Object.entries(query).every(([key, wanted]) => source[key] === wanted);
  // Finding a parent can add to it, so only a read at the top can do without a copy of the world.
  const lists = parentUuid ? documentsOf(world) : listsOf(world);
  try {
    const place = placeFor({ ...lists, packs: { ...system.packs, ...lists.packs } }, generation, request);
    return responseTo(request, user._id, { result: plain(place.all().filter(matches)) });
  } catch ({ message }) {
    return responseTo(request, user._id, { error: { message } });
  }
}
