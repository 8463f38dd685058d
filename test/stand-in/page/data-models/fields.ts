// https://foundryvtt.com/api/v14/modules/foundry.data.fields.html. How each kind casts a value is [inferred].
import { isRecord } from "../../data/changes.ts";
import { deepClone } from "../utils.ts";

const mapValues = (object, transform) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value, key)]));

class DataField {
  static defaults: any = {};
  name;
  parent;

  constructor(options = {}) {
    const base = { required: false, nullable: false, label: "", hint: "" };
    Object.assign(this, base, this.constructor.defaults, options, { options });
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }
  getInitialValue(source) {
    if (typeof this.initial === "function") return this.initial(source);
    if (this.initial !== undefined) return deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty();
  }

  /** `partial` is for an update, in which what is left out stays as it is. */
  clean(value, options: any = {}) {
    if (value === null && this.nullable) return null;
    const given = value ?? this.getInitialValue(options.source);
    if (given === undefined || given === null) return given;
    const cast = this._cast(given, options);
    const problem = cast === null ? undefined : this._problemWith(cast);
    if (!problem) return cast;
    if (options.strict) throw new Error(`${this.fieldPath}: ${problem}`);
    return this.getInitialValue(options.source);
  }
  initialize(value) {
    return deepClone(value);
  }

  /** What an active effect makes of a value. */
  applyChange(value, model, change) {
    const method = `_applyChange${change.type.capitalize()}`;
    return this[method]?.(value, this._cast(change.value, {}), model, change) ?? value;
  }
  _applyChangeAdd(value, delta) {
    return value + delta;
  }
  _applyChangeMultiply(value, delta) {
    return value * delta;
  }
  _applyChangeOverride(_value, delta) {
    return delta;
  }
  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }
  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }

  _empty() {}
  _cast(value, _options) {
    return value;
  }
  _problemWith(value) {
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    if (!choices || value === "") return undefined;
    const allowed = Array.isArray(choices) ? choices.map(String) : Object.keys(choices);
    return allowed.includes(String(value)) ? undefined : `${value} is not a valid choice`;
  }
}

class BooleanField extends DataField {
  static defaults = { required: true, initial: false };
  _cast(value) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

class NumberField extends DataField {
  static defaults = { nullable: true };
  _cast(value) {
    if (value === "" && this.nullable) return null;
    const number = Math.clamp(Number(value), this.min ?? -Infinity, this.max ?? Infinity);
    return this.integer ? Math.round(number) : number;
  }
  _problemWith(value) {
    return Number.isFinite(value) ? super._problemWith(value) : "must be a number";
  }
}

class StringField extends DataField {
  _empty() {
    return "";
  }
  _cast(value) {
    return String(value).trim();
  }
}

const stringField = (defaults) =>
  class extends StringField {
    static defaults = defaults;
  };

class JSONField extends StringField {
  _cast(value) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }
  initialize(value) {
    return value ? JSON.parse(value) : value;
  }
}

class ObjectField extends DataField {
  static defaults = { required: true };
  _empty() {
    return {};
  }
  _cast(value, _options) {
    return isRecord(value) ? value : {};
  }
}

class TypedObjectField extends ObjectField {
  constructor(element, options) {
    super(options);
    this.element = element;
  }
  _cast(value, options) {
    return mapValues(super._cast(value, options), (each, key) =>
      key.startsWith("-=") ? each : this.element.clean(each, options),
    );
  }
}

class ArrayField extends DataField {
  static defaults = { required: true };
  constructor(element, options) {
    super(options);
    this.element = element;
  }
  _empty() {
    return [];
  }
  /** A form gives a list as an object with numbers for keys. A list is always replaced whole. */
  _cast(value, options) {
    const list = isRecord(value) ? Object.values(value) : [value].flat();
    return list.map((each) => this.element.clean(each, { ...options, partial: false }));
  }
  initialize(value) {
    return value?.map((each) => this.element.initialize(each));
  }
}

class SetField extends ArrayField {
  initialize(value) {
    return new Set(super.initialize(value));
  }
}

export class SchemaField extends ObjectField {
  constructor(fields, options?) {
    super(options);
    this.fields = mapValues(fields, (field, name) => Object.assign(field, { name, parent: this }));
  }

  get(name) {
    return this.fields[name];
  }
  has(name) {
    return name in this.fields;
  }
  getField(path) {
    return path.split(".").reduce((field, name) => field?.fields?.[name], this);
  }
  keys() {
    return Object.keys(this.fields);
  }
  values() {
    return Object.values<any>(this.fields);
  }
  entries() {
    return Object.entries<any>(this.fields);
  }

  /** A key that the schema lacks is dropped. */
  _cast(value, options) {
    const source = super._cast(value, options);
    const cleaned = this.entries()
      .filter(([name]) => !options.partial || name in source)
      .map(([name, field]) => [name, field.clean(source[name], { ...options, source })]);
    return Object.fromEntries(cleaned.filter(([, each]) => each !== undefined));
  }
  initialize(value) {
    return value && mapValues(this.fields, (field, name) => field.initialize(value[name]));
  }
}

export const fields = {
  DataField,
  BooleanField,
  NumberField,
  StringField,
  JSONField,
  ObjectField,
  TypedObjectField,
  ArrayField,
  SetField,
  SchemaField,
  HTMLField: stringField({ required: true }),
  JavaScriptField: stringField({ required: true }),
  FilePathField: stringField({ nullable: true, initial: null }),
  DocumentUUIDField: stringField({ required: true, nullable: true, initial: null }),
};
