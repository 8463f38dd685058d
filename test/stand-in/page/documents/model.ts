// How a live document follows its source. Writes change the plain lists, and `touch` makes every document look again.
import { withDefaults } from "../../data/changes.ts";
import { fieldsOf } from "../../data/fields.ts";
import { childrenOf } from "../../data/schema.ts";
import { state } from "../state.ts";
import { Collection } from "./collection.ts";

/** A construction option: the data itself is the source. Its value is a function that brings `_source` up to date. */
export const STORED = Symbol("stored");
/** A method that turns a field's stored value into the one that code reads. */
export const PREPARE = Symbol("prepare");

/** A method that prepares a document again if its source has changed. */
export const REFRESH = Symbol("refresh");

let revision = 0;
export function touch() {
  revision++;
}

/** Computes again only after a `touch`. Gets its last value. */
export function derived(compute, value?) {
  let computedAt;
  return () => {
    if (computedAt === revision) return value;
    computedAt = revision;
    return (value = compute(value));
  };
}

export const classOf = (type) => CONFIG[type].documentClass;

/**
 * A collection keeps in step with its source list, and a document that stays in the list stays the same object
 * (https://foundryvtt.com/api/v14/classes/foundry.abstract.EmbeddedCollection.html).
 */
export function collectionOf(type, parent, field) {
  const holder = () => parent?._source ?? state.world;
  const sources = () => holder()[field] ?? [];
  const follow = (held, source) =>
    held ? Object.assign(held, { _source: source }) : new (classOf(type))(source, { parent, [STORED]: entries });
  const entries = derived(
    (last) => new Map(sources().map((source) => [source._id, follow(last.get(source._id), source)])),
    new Map(),
  );
  /** `set` and `delete` are local, run no hook and tell the canvas nothing. */
  const put = (id, document) => {
    const list = (holder()[field] ??= []);
    const index = list.findIndex(({ _id }) => _id === id);
    if (document) entries().set(id, document);
    list.splice(index < 0 ? list.length : index, 1, ...(document ? [document._source] : []));
    touch();
    return index >= 0;
  };
  return new Collection(`${parent?.documentName ?? "game"}.${field}`, entries, put);
}

const prepared = new WeakMap();

export const forgetPrepared = (document) => prepared.delete(document);

/** Prepared values are copies. Code may assign to them, and the next change to the source forgets it. */
export function defineFields(Class, type) {
  const children = childrenOf(type, state.generation);
  for (const [field, initial] of Object.entries(fieldsOf(type, state.generation))) {
    const childType = children.find(([, name]) => name === field)?.[0];
    const collections = new WeakMap();
    // A document that prepares itself forgets all its values at once.
    const stamp = (self) => (self[REFRESH] ? "" : JSON.stringify(self._source[field]));
    const accessors = childType
      ? {
          get() {
            if (!collections.has(this)) collections.set(this, collectionOf(childType, this, field));
            return collections.get(this);
          },
        }
      : {
          get() {
            this[REFRESH]?.();
            if (prepared.get(this)?.[field]?.stamp !== stamp(this) || !prepared.get(this)?.[field]) {
              this[field] = this[PREPARE](field, withDefaults(initial, this._source[field]), initial);
            }
            return prepared.get(this)[field].value;
          },
          set(value) {
            if (!prepared.has(this)) prepared.set(this, {});
            prepared.get(this)[field] = { value, stamp: stamp(this) };
          },
        };
    Object.defineProperty(Class.prototype, field, accessors);
  }
}

/** A synthetic actor is addressed through its token. */
export function fromUuidSync(uuid) {
  const steps = uuid?.split(".") ?? [];
  let found = null;
  while (steps.length) {
    const [type, id] = steps.splice(0, 2);
    if (found?.documentName === "Token" && type.startsWith("Actor")) found = found.actorLink ? null : found.actor;
    else found = (found ? found.getEmbeddedCollection(type) : state.collections[type])?.get(id);
    if (!found) return null;
  }
  return found;
}

export const lineageOf = (document) => [
  ...(document.parent ? lineageOf(document.parent) : []),
  { type: document.documentName, source: document._source },
];
