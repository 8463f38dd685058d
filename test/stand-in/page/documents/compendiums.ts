// https://foundryvtt.com/api/v14/classes/foundry.documents.collections.CompendiumCollection.html
import { strictClass } from "../strict.ts";
import { parseUuid } from "../utils.ts";
import { Collection } from "./collection.ts";
import { classOf, fromUuidSync } from "./model.ts";
import { dispatch } from "./requests.ts";

export class CompendiumCollection {
  #index = new Map();
  index = new Collection("pack.index", () => this.#index);
  indexed = false;
  metadata;

  constructor(metadata) {
    this.metadata = metadata;
  }

  get collection() {
    return this.metadata.id;
  }
  get documentName() {
    return this.metadata.type;
  }
  get title() {
    return this.metadata.label;
  }

  /** Foundry's has a few fields of each document, and this has them all. */
  async getIndex() {
    const operation = { pack: this.collection, query: {} };
    const { result } = await dispatch("modifyDocument", { type: this.documentName, action: "get", operation });
    const uuidOf = ({ _id }) => `Compendium.${this.collection}.${this.documentName}.${_id}`;
    this.#index = new Map(result.map((source) => [source._id, { ...source, uuid: uuidOf(source) }]));
    this.indexed = true;
    return this.index;
  }
  async getDocuments({ _id__in: ids }: any = {}) {
    if (!this.indexed) await this.getIndex();
    return this.index
      .filter(({ _id }) => ids?.includes(_id) ?? true)
      .map(({ uuid: _uuid, ...source }) => classOf(this.documentName).fromSource(source, { pack: this.collection }));
  }
  async getDocument(id) {
    return (await this.getDocuments({ _id__in: [id] }))[0];
  }
}
strictClass(CompendiumCollection);

export async function fromUuid(uuid) {
  const { pack, documentId } = parseUuid(uuid) ?? {};
  return pack ? ((await game.packs.get(pack)?.getDocument(documentId)) ?? null) : fromUuidSync(uuid);
}
