// https://foundryvtt.com/api/v14/classes/foundry.abstract.TypeDataModel.html
import { plain } from "../../data/changes.ts";
import { SchemaField } from "./fields.ts";

const schemas = new WeakMap();

export class DataModel {
  static defineSchema() {
    return {};
  }
  static get schema() {
    if (!schemas.has(this)) schemas.set(this, Object.assign(new SchemaField(this.defineSchema()), { name: "system" }));
    return schemas.get(this);
  }
  static migrateData(source) {
    return source;
  }
  static cleanData(source = {}, options = {}) {
    return this.schema.clean(source, options);
  }

  constructor(data = {}, { parent = null } = {}) {
    const _source = this.constructor.cleanData(this.constructor.migrateData(plain(data)));
    Object.defineProperties(this, { _source: { value: _source }, parent: { value: parent } });
    Object.assign(this, this.schema.initialize(_source));
  }

  get schema() {
    return this.constructor.schema;
  }
  toObject(source = true) {
    return plain(source ? this._source : Object.fromEntries(this.schema.keys().map((key) => [key, this[key]])));
  }
  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData() {}
  prepareDerivedData() {}
}
