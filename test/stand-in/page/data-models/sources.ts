// A page migrates and cleans the data of a document whose type has a model. The server has no models, and stores what
// it is given, so `toObject()` may differ from what is stored (https://foundryvtt.com/article/system-data-models/).
import { walk } from "../../data/schema.ts";

export const modelOf = (type, source) => CONFIG[type].dataModels[source.type];

/** In place, with all that the document holds. `strict` throws for a value that would otherwise be replaced. */
export function cleanSource(type, source, { strict = false } = {}) {
  walk(type, source, (name, each) => {
    const Model = name in CONFIG && modelOf(name, each);
    if (!Model) return;
    CONFIG[name].documentClass.migrateData(each);
    each.system = Model.cleanData(Model.migrateData(each.system ?? {}), { strict });
  });
  return source;
}

/** In place. It casts what an update gives, and drops what the model lacks. */
export function cleanChanges(document, changes, { recursive = true } = {}) {
  const Model = changes.system && modelOf(document.documentName, { type: changes.type ?? document._source.type });
  if (Model) changes.system = Model.cleanData(Model.migrateData(changes.system), { partial: recursive, strict: true });
  return changes;
}
