// The first half of a write, on the page that asks for it.
import { applyChanges, difference, expand, plain } from "../data/changes.ts";
import { validate } from "../data/schema.ts";
import { cleanChanges } from "./data-models/sources.ts";
import { Hooks } from "./hooks.ts";
import { classOf, fromUuidSync } from "./model.ts";
import { applyResponse } from "./responses.ts";
import { state } from "./state.ts";

/** Methods of a document that run before and after its `preUpdate` hook. The second may return false to veto. */
export const PRE_UPDATE = Symbol("preUpdate");
export const PRE_OPERATION = Symbol("preOperation");

/** `emit` is looked up at each call, which is what lets a package wrap it (cosmere socket.ts). */
export const dispatch = (event, request) =>
  new Promise<any>((resolve, reject) => {
    game.socket.emit(event, request, (response) => {
      const error = response.error ?? response.results?.find((one) => one.error)?.error;
      if (!error) return resolve(response);
      ui.notifications.error(error.message ?? error, { console: false });
      reject(new Error(error.message ?? error));
    });
  });

/** The request, less any document that a hook vetoed or that would not change. */
async function prepare(type, action, { data, updates, ids, ...given }: any) {
  const parent = given.parent ?? fromUuidSync(given.parentUuid);
  const defaults = { create: { renderSheet: false }, update: { diff: true, recursive: true }, delete: {} }[action];
  const options = { action, modifiedTime: Date.now(), render: true, ...defaults, ...given, parent };
  const collection = parent ? parent.getEmbeddedCollection(type) : state.collections[type];
  const hook = `pre${action[0].toUpperCase()}${action.slice(1)}${type}`;
  let vetoed = false;
  const passes = (verdict) => verdict !== false || !(vetoed = true);
  const allowed = (...values) => options.noHook || passes(Hooks.call(hook, ...values, options, game.userId));
  // Foundry awaits each document's own pre-method, so nothing is sent in the caller's tick.
  await Promise.resolve();

  const entries = [];
  for (const datum of data ?? []) {
    const document = new (classOf(type))(datum, { parent, pack: options.pack });
    const given = expand(plain(datum));
    if (passes(await document._preCreate(given, options, game.user)) && allowed(document, given))
      entries.push(document);
  }
  for (const update of updates ?? []) {
    const document = collection.get(update._id, { strict: true });
    const changes = expand(plain(update));
    document[PRE_UPDATE]?.(changes, options);
    if (!passes(await document._preUpdate(changes, options, game.user)) || !allowed(document, changes)) continue;
    cleanChanges(document, changes, options);
    const { _id, ...altered } = options.diff && options.recursive ? difference(document._source, changes) : changes;
    if (!Object.keys(altered).length || !passes(document[PRE_OPERATION]?.(altered, options))) continue;
    validate(type, applyChanges(type, document.toObject(), altered, options.recursive));
    entries.push({ ...altered, _id: document.id });
  }
  for (const id of action === "delete" && options.deleteAll ? [...collection.keys()] : (ids ?? [])) {
    if (allowed(collection.get(id, { strict: true }))) entries.push(id);
  }

  // `parent`, and each document to create, is still live when `emit` gets it (cosmere utils/socket.ts).
  const operation = { pack: null, ...options, [{ create: "data", update: "updates", delete: "ids" }[action]]: entries };
  if (parent) operation.parentUuid = addressOf(parent);
  if (state.generation >= 14) operation.documentName = type;
  return { vetoed, request: entries.length && !options.dryRun ? addressed(type, action, operation) : undefined };
}

const deltaId = (token) => token._source.delta?._id ?? token.id;

/** [inferred] v14 addresses what a synthetic actor holds through the delta. */
function addressOf(document) {
  const { parent, documentName, id } = document;
  if (!parent || state.generation < 14) return document.uuid;
  return `${addressOf(parent)}.${documentName === "Actor" ? `ActorDelta.${deltaId(parent)}` : `${documentName}.${id}`}`;
}

/** [inferred] An update to a synthetic actor travels as one to its token's ActorDelta. */
function addressed(type, action, operation) {
  const { parent } = operation;
  if (type !== "Actor" || !parent) return { type, action, operation };
  const updates = operation.updates.map((changes) => ({ ...changes, _id: deltaId(parent) }));
  return { type: "ActorDelta", action, operation: { ...operation, updates } };
}

export async function modify(type, action, operation) {
  const { request } = await prepare(type, action, operation);
  return request ? applyResponse(await dispatch("modifyDocument", request)) : [];
}

/** One veto cancels the whole batch (https://foundryvtt.com/api/v14/functions/foundry.documents.modifyBatch.html). */
export async function modifyBatch(operations) {
  const requests = [];
  for (const operation of operations) {
    const { vetoed, request } = await prepare(operation.documentName, operation.action, operation);
    if (vetoed) return [];
    if (request) requests.push(request);
  }
  if (!requests.length) return [];
  const { results } = await dispatch("modifyDocumentBatch", requests);
  return Promise.all(results.map(applyResponse));
}
