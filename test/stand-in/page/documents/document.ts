// What every document has: https://foundryvtt.wiki/en/development/api/document
import { applyChanges, difference, expand, plain } from "../../data/changes.ts";
import { levelOf, LEVELS, mayWrite } from "../../data/permissions.ts";
import { childrenOf, PRIMARY, randomID, validate, walk } from "../../data/schema.ts";
import { sheetOf } from "../applications/sheets.ts";
import { cleanChanges, cleanSource } from "../data-models/sources.ts";
import { state } from "../state.ts";
import { PATH, strictClass } from "../strict.ts";
import { classOf, lineageOf, PREPARE, REFRESH, STORED, touch } from "./model.ts";
import { modify } from "./requests.ts";

export const FILL = Symbol("fill");

export class Document {
  #source;
  #follow;
  #parent;
  #pack;

  /** Gives an unsaved document. */
  constructor(data = {}, context: any = {}) {
    this.#parent = context.parent ?? null;
    this.#pack = context.pack ?? null;
    this.#source = data;
    this.#follow = context[STORED];
    if (this.#follow) return;
    this._source = cleanSource(this.documentName, this[FILL](expand(plain(data))), { strict: context.strict ?? true });
    walk(this.documentName, this._source, (_type, source) => source === this._source || (source._id ??= randomID()));
    validate(this.documentName, this._source);
  }

  /** Foundry fills in every field. Most types here fill in none, so that old data survives a round trip. */
  [FILL](source) {
    return source;
  }
  [PREPARE](_field, value, _initial) {
    return value;
  }
  get [PATH]() {
    return this.documentName;
  }

  static get implementation() {
    return classOf(this.documentName);
  }
  static get metadata() {
    const embedded = Object.fromEntries(childrenOf(this.documentName, state.generation));
    return { name: this.documentName, label: this.documentName, collection: PRIMARY[this.documentName], embedded };
  }
  static migrateData(source) {
    return source;
  }
  static fromSource(source, context = {}) {
    validate(this.documentName, source);
    return new this(plain(source), { ...context, [STORED]: () => {} });
  }
  static async create(data, options = {}) {
    const created = await this.implementation.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }
  static createDocuments(data, options = {}) {
    return modify(this.documentName, "create", { ...options, data });
  }
  static updateDocuments(updates, options = {}) {
    return modify(this.documentName, "update", { ...options, updates });
  }
  static deleteDocuments(ids, options = {}) {
    return modify(this.documentName, "delete", { ...options, ids });
  }

  get _source() {
    this.#follow?.();
    return this.#source;
  }
  set _source(source) {
    this.#source = source;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get parent() {
    return this.#parent;
  }
  get pack() {
    return this.#pack;
  }
  get id() {
    return this._source._id ?? null;
  }
  get uuid() {
    const above = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return `${above ? `${above}.` : ""}${this.documentName}.${this.id}`;
  }
  /** Keyed by field (Levels scripts/migration.js). */
  get collections() {
    return Object.fromEntries(childrenOf(this.documentName, state.generation).map(([, field]) => [field, this[field]]));
  }
  get isEmbedded() {
    return this.parent !== null;
  }
  get inCompendium() {
    return this.pack !== null;
  }
  get sheet() {
    return sheetOf(this);
  }
  get permission() {
    return levelOf(state.world, game.user._source, lineageOf(this));
  }
  get limited() {
    return this.permission === LEVELS.LIMITED;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const [level, wanted] = [levelOf(state.world, user._source, lineageOf(this)), LEVELS[permission] ?? permission];
    return exact ? level === wanted : level >= wanted;
  }
  canUserModify(user, action, changes = {}) {
    return mayWrite(state.world, user._source, action, lineageOf(this), changes);
  }

  reset() {
    touch();
  }
  toObject() {
    this[REFRESH]?.();
    return plain(this._source);
  }
  toJSON() {
    return this.toObject();
  }
  toCompendium(_pack?, { keepId = false } = {}) {
    const { _id, folder: _folder, sort: _sort, active: _active, ownership: _ownership, ...data } = this.toObject();
    return keepId ? { _id, ...data } : data;
  }
  clone(changes = {}, { save = false, keepId = false, ...options } = {}) {
    const data = applyChanges(this.documentName, this.toObject(), expand(plain(changes)));
    if (!keepId) delete data._id;
    const context = { parent: this.parent, pack: this.pack, ...options };
    return save ? this.constructor.create(data, { ...context, keepId }) : new this.constructor(data, context);
  }

  /** Changes this page's copy alone. No hook runs and the canvas is not told. */
  updateSource(changes = {}, { recursive = true, dryRun = false } = {}) {
    const expanded = cleanChanges(this, expand(plain(changes)), { recursive });
    const altered = difference(this._source, expanded);
    validate(this.documentName, applyChanges(this.documentName, this.toObject(), expanded, recursive));
    if (!dryRun) applyChanges(this.documentName, this._source, expanded, recursive);
    touch();
    return altered;
  }

  /** Each may return false to veto. */
  async _preCreate(_data, _options, _user) {}
  async _preUpdate(_changes, _options, _user) {}

  async update(changes = {}, options = {}) {
    const context = { ...options, parent: this.parent, pack: this.pack };
    return (await this.constructor.updateDocuments([{ ...changes, _id: this.id }], context))[0];
  }
  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack }))[0];
  }

  /** Takes a document name or a field name. */
  getEmbeddedCollection(name) {
    const field = childrenOf(this.documentName, state.generation).find((names) => names.includes(name))?.[1];
    if (!field) throw new Error(`${name} is not a valid embedded Document within the ${this.documentName} Document`);
    return this[field];
  }
  getEmbeddedDocument(name, id, options?) {
    return this.getEmbeddedCollection(name).get(id, options);
  }
  async createEmbeddedDocuments(type, data = [], options = {}) {
    return this.#childClass(type).createDocuments(data, { ...options, parent: this });
  }
  async updateEmbeddedDocuments(type, updates = [], options = {}) {
    return this.#childClass(type).updateDocuments(updates, { ...options, parent: this });
  }
  async deleteEmbeddedDocuments(type, ids = [], options = {}) {
    return this.#childClass(type).deleteDocuments(ids, { ...options, parent: this });
  }
  #childClass(type) {
    this.getEmbeddedCollection(type);
    return classOf(type);
  }

  getFlag(scope, key) {
    return key.split(".").reduce((value, step) => value?.[step], this.flags[checked(scope)]);
  }
  async setFlag(scope, key, value) {
    return this.update({ [`flags.${checked(scope)}.${key}`]: value });
  }
  async unsetFlag(scope, key) {
    return this.update({ [`flags.${checked(scope)}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }
}
strictClass(Document);

/** [inferred] Flags of a package that is not active cannot be reached this way. */
function checked(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}
