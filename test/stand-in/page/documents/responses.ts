// The second half of a write, on every page.
import { expand, plain } from "../../data/changes.ts";
import { fieldsOf, FILLED } from "../../data/fields.ts";
import { commit, placeOf } from "../../data/places.ts";
import { validate } from "../../data/schema.ts";
import { Hooks } from "../hooks.ts";
import { operationReactions, reactions, state } from "../state.ts";
import { classOf, fromUuidSync, touch } from "./model.ts";

const whole = new WeakSet();

/** Foundry's server sends whole documents. This one sends what a test stored, which counts as whole. */
export function takeAsWhole(answer) {
  for (const response of answer.results ?? [answer]) whole.add(response);
}

/** [inferred] v14 takes what arrives as clean, and fills nothing in. It would fail later, and this fails at once. */
function insistOnWhole(type, data) {
  const lacking = Object.keys(fieldsOf(type, state.generation)).filter((field) => !(field in data));
  if (lacking.length) throw new Error(`A created ${type} lacks ${lacking.join(", ")}`);
}

/**
 * Resolves to the documents concerned. [inferred] It starts a tick late, throws on a user, parent or document that this
 * page lacks, and runs the hooks even under `noHook`.
 */
export async function applyResponse(given) {
  await Promise.resolve();
  const { type, action, operation, userId } = given;
  const result = plain(given.result).map(expand);
  const response = { ...given, result };
  game.users.get(userId, { strict: true });
  if (operation.pack) return result.map((data) => new (classOf(type))(data, { pack: operation.pack }));
  if (!result.length) return [];

  const parent = fromUuidSync(operation.parentUuid);
  if (operation.parentUuid && !parent) throw new Error(`The parent ${operation.parentUuid} does not exist`);
  const collection = () => (parent ? parent.getEmbeddedCollection(type) : state.collections[type]);
  const find = (entry) =>
    type === "ActorDelta" ? parent.actor : collection().get(entry._id ?? entry, { strict: true });
  for (const data of action === "create" ? result : []) {
    if (!data._id) throw new Error(`A created ${type} has no _id`);
    validate(type, data);
    if (state.generation >= 14 && FILLED.includes(type) && !whole.has(given)) insistOnWhole(type, data);
  }

  const existing = action === "create" ? [] : result.map(find);
  const before = existing.map((document) => document?.toObject());
  commit(placeOf(state.world, state.generation, type, operation.parentUuid), response);
  touch();
  const documents = (action === "delete" ? existing : result.map(find)).filter(Boolean);

  const options = { ...operation, parent };
  for (const [index, document] of documents.entries()) {
    const changes = action === "update" ? [result[index]] : [];
    for (const react of reactions) react(action, document, changes[0] ?? {}, options, userId);
    Hooks.callAll(action + document.documentName, document, ...changes, options, userId);
  }
  for (const react of operationReactions) react({ ...response, operation: options }, documents, before);
  return documents;
}
