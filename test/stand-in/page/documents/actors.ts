// Actors, items and active effects: the documents whose data a game system prepares.
// https://foundryvtt.wiki/en/development/api/actor
import { expand, plain, withDefaults } from "../../data/changes.ts";
import { cleanSource, modelOf } from "../data-models/sources.ts";
import { state } from "../state.ts";
import { flattenObject, getProperty, setProperty } from "../utils.ts";
import { Document, FILL } from "./document.ts";
import { classOf, derived, forgetPrepared, PREPARE, REFRESH } from "./model.ts";

const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export const ACTIVE_EFFECT_MODES = Object.fromEntries(CHANGE_TYPES.map((type, mode) => [type.toUpperCase(), mode]));

const childrenOf = (document) => Object.values<any>(document.collections).flatMap(({ contents }) => contents);

function forget(document) {
  forgetPrepared(document);
  childrenOf(document).forEach(forget);
}

/** Foundry prepares a document at each change to it or to what it holds. Here that waits until it is next read. */
class PreparedDocument extends Document {
  #stamp;
  #prepare = derived(() => {
    if (JSON.stringify(this._source) === this.#stamp) return;
    this.#stamp = JSON.stringify(cleanSource(this.documentName, this._source));
    forget(this);
    this.prepareData();
  });

  [REFRESH]() {
    if (this.parent instanceof PreparedDocument) this.parent[REFRESH]();
    else this.#prepare();
  }
  [PREPARE](field, value) {
    const Model = field === "system" && modelOf(this.documentName, this._source);
    return Model ? new Model(value, { parent: this }) : value;
  }

  reset() {
    this.#stamp = undefined;
    super.reset();
  }
  prepareData() {
    this.system.prepareBaseData?.();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.system.prepareDerivedData?.();
    this.prepareDerivedData();
  }
  prepareBaseData() {}
  prepareEmbeddedDocuments() {
    for (const child of childrenOf(this)) child.prepareData();
  }
  prepareDerivedData() {}
  getRollData() {
    return this.system;
  }
}

export class Actor extends PreparedDocument {
  static documentName = "Actor";
  #overrides = {};

  get overrides() {
    this[REFRESH]();
    return this.#overrides;
  }
  get statuses() {
    return new Set(this.appliedEffects.flatMap(({ statuses }) => [...statuses]));
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter(({ isTemporary }) => isTemporary);
  }
  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter(({ transfer }) => transfer);
  }
  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    const changes = this.appliedEffects.flatMap((effect) =>
      (state.generation >= 14 ? effect.system : effect).changes.map((change) => ({ ...change, effect })),
    );
    const priorityOf = ({ priority, mode, type }) => priority ?? 10 * (mode ?? CHANGE_TYPES.indexOf(type));
    const applied = changes
      .sort((one, other) => priorityOf(one) - priorityOf(other))
      .map((change) =>
        state.generation >= 14 ? classOf("ActiveEffect").applyChange(this, change) : change.effect.apply(this, change),
      );
    this.#overrides = expand(Object.assign({}, ...applied));
  }

  async getTokenDocument(data = {}, context = {}) {
    const prototype = { name: this.name, texture: { src: this.img }, ...this._source.prototypeToken, actorId: this.id };
    return new (classOf("Token"))(withDefaults(prototype, expand(plain(data))), context);
  }
  getDependentTokens({ scenes = game.scenes.contents, linked = false }: any = {}) {
    if (this.isToken) return [this.token];
    const tokens = [scenes].flat().flatMap((scene) => scene.tokens.contents);
    return tokens.filter(({ actorId, actorLink }) => actorId === this.id && (actorLink || !linked));
  }
  getActiveTokens(linked = false, asDocuments = false) {
    if (!canvas.ready) return [];
    const tokens = this.getDependentTokens({ scenes: canvas.scene, linked }).filter(({ object }) => object);
    return asDocuments ? tokens : tokens.map(({ object }) => object);
  }
}

export class Item extends PreparedDocument {
  static documentName = "Item";

  /** Also for a type that has no model. */
  [FILL](source) {
    return { system: {}, ...source };
  }

  get actor() {
    return this.parent;
  }
  get isOwned() {
    return this.isEmbedded;
  }
}

/** Through the model's field if there is one, and otherwise by the type of the value that is there. */
function applyChange(target, { key, mode, type = CHANGE_TYPES[mode], value, ...rest }) {
  const { BooleanField, NumberField, StringField } = foundry.data.fields;
  const current = getProperty(target, key);
  const Guessed = { number: NumberField, boolean: BooleanField, undefined: isNaN(value) ? StringField : NumberField };
  const field =
    target.system.schema?.getField(key.replace(/^system\./, "")) ?? new (Guessed[typeof current] ?? StringField)();
  const result = field.applyChange(current ?? null, target, { ...rest, key, type, value });
  setProperty(target, key, result);
  return flattenObject({ [key]: result });
}

export class ActiveEffect extends PreparedDocument {
  static documentName = "ActiveEffect";

  /** [inferred] v14 takes a new effect's changes in v13's form too. */
  [FILL](source) {
    if (state.generation < 14 || !source.changes) return source;
    const { changes, ...rest } = source;
    const typed = changes.map(({ mode, ...change }) => ({ type: CHANGE_TYPES[mode], ...change }));
    return { ...rest, system: { changes: typed, ...rest.system } };
  }

  /** v14's. */
  static applyChange(target, change) {
    return applyChange(target, change);
  }
  /** v13's. */
  apply(actor, change) {
    return applyChange(actor, change);
  }

  [PREPARE](field, value) {
    if (field === "duration") return { ...value, ...this._prepareDuration() };
    return field === "statuses" ? new Set(value) : super[PREPARE](field, value);
  }
  get active() {
    return !this.disabled;
  }
  get isSuppressed() {
    return false;
  }
  get isTemporary() {
    return this.statuses.size > 0;
  }
  get target() {
    return this.parent?.parent instanceof Actor ? this.parent.parent : this.parent;
  }
  get sourceName() {
    return "None";
  }
  _prepareDuration() {
    return { type: "none", label: "None" };
  }
}
