// The first half of a write, on the page that asks for it.
import { applyChanges, difference, expand, plain } from "../../data/changes.ts";
import { obeyDarknessLock } from "../../data/darkness.ts";
import { deltaIdOf } from "../../data/places.ts";
import { validate } from "../../data/schema.ts";
import { cleanChanges } from "../data-models/sources.ts";
import { Hooks } from "../hooks.ts";
import { state } from "../state.ts";
import { classOf, fromUuidSync } from "./model.ts";
import { applyResponse, takeAsWhole } from "./responses.ts";

/** Methods of a document that run before and after its `preUpdate` hook. The second may return false to veto. */
export const PRE_UPDATE = Symbol("preUpdate");
export const PRE_OPERATION = Symbol("preOperation");

const showError = (error) => ui.notifications.error(error.message ?? error, { console: false });

/**
 * `emit` is looked up at each call, which is what lets a package wrap it (cosmere socket.ts). [inferred] An error
 * inside a list is left to the caller.
 */
export const dispatch = (event, request) =>
  new Promise<any>((resolve, reject) => {
    game.socket.emit(event, request, (response) => {
      takeAsWhole(response);
      if (!response.error) return resolve(response);
      showError(response.error);
      reject(new Error(response.error.message ?? response.error));
    });
  });

/** Resolves to the documents of each response that is no side effect. One that failed only raises a notification. */
async function applyAnswer(answer) {
  const responses = answer.results ?? [answer];
  for (const { error } of responses) if (error) showError(error);
  const passed = responses.filter(({ error }) => !error);
  const documents = await Promise.all(passed.map(applyResponse));
  return documents.filter((_, index) => !passed[index].sideEffect);
}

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
    if (type === "Scene" && state.generation < 14) obeyDarknessLock(document._source, changes);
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

const deltaId = (token) => deltaIdOf(token._source, state.generation);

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
  return request ? (await applyAnswer(await dispatch("modifyDocument", request))).flat() : [];
}

/** https://foundryvtt.com/api/v14/variables/CONFIG.DatabaseBackend.html. Fresh documents, or the rows of an index. */
export async function get(documentClass, { query = {}, index = false, indexFields = [] }) {
  const type = documentClass.documentName;
  const { result } = await dispatch("modifyDocument", { type, action: "get", operation: { query } });
  const rowOf = (source) => Object.fromEntries(["_id", ...indexFields].map((field) => [field, source[field]]));
  return result.map((source) => (index ? rowOf(source) : documentClass.fromSource(source)));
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
  return applyAnswer(await dispatch("modifyDocumentBatch", requests));
}
