// A Map that iterates over its values: https://foundryvtt.com/api/v14/classes/foundry.abstract.EmbeddedCollection.html
import { PATH, strictClass } from "../strict.ts";

export class Collection {
  #path;
  #entries;
  #put;

  /** `entries` returns the current Map. `put` stores or removes an entry, and returns whether there was one. */
  constructor(path, entries, put?) {
    this.#put = put;
    this.#path = path;
    this.#entries = entries;
  }

  get [PATH]() {
    return this.#path;
  }
  get size() {
    return this.#entries().size;
  }
  get contents() {
    return [...this.values()];
  }
  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The id "${id}" does not exist in ${this.#path}`);
    return this.#entries().get(id);
  }
  set(id, document) {
    this.#put(id, document);
    return this;
  }
  delete(id) {
    return this.#put(id);
  }
  getName(name) {
    return this.find((one) => one.name === name);
  }
  has(id) {
    return this.#entries().has(id);
  }
  keys() {
    return this.#entries().keys();
  }
  values() {
    return this.#entries().values();
  }
  [Symbol.iterator]() {
    return this.values();
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  map(transform) {
    return this.contents.map(transform);
  }
  reduce(combine, initial) {
    return this.contents.reduce(combine, initial);
  }
  forEach(visit) {
    for (const one of this.contents) visit(one);
  }
  toJSON() {
    return this.contents;
  }
}
strictClass(Collection);
