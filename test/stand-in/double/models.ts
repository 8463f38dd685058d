// One of the system's data models, so that a page's copy of an old item differs from the stored one, as all do there.
const { SchemaField, StringField } = foundry.data.fields;

/** models/item/talent-system.js has more fields. */
export class TalentSystem extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    const text = () => new StringField({ initial: "" });
    return { source: text(), description: new SchemaField({ value: text(), notes: text(), keeper: text() }) };
  }
  static migrateData(source) {
    if (typeof source.description === "string") source.description = { value: source.description };
    return source;
  }
}
