// https://foundryvtt.wiki/en/development/api/settings
import { classOf } from "./documents/model.ts";
import { reactions, state } from "./state.ts";
import { strict, unlisted } from "./strict.ts";

const registered = new Map();

function configOf(id) {
  if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return registered.get(id);
}

const documentOf = (id) => state.world.settings.find(({ key }) => key === id);

function valueOf(id) {
  const { scope, type, default: initial } = configOf(id);
  const json = scope === "world" ? documentOf(id)?.value : localStorage.getItem(id);
  const value = json ? JSON.parse(json) : structuredClone(initial);
  return [String, Number, Boolean].includes(type) && value !== undefined ? type(value) : value;
}

export const settings = strict("game.settings", {
  register(namespace, key, { scope = "client", ...config }) {
    if (!["client", "world"].includes(scope)) unlisted(`the setting scope "${scope}"`);
    registered.set(`${namespace}.${key}`, { scope, ...config });
  },
  registerMenu() {},
  settings: registered,
  get: (namespace, key) => valueOf(`${namespace}.${key}`),

  async set(namespace, key, value) {
    const id = `${namespace}.${key}`;
    const json = JSON.stringify(value);
    const { scope, onChange } = configOf(id);
    if (scope === "client") {
      // Every world on the origin shares this.
      localStorage.setItem(id, json);
      onChange?.(valueOf(id));
      return value;
    }
    if (!state.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const [Setting, stored] = [classOf("Setting"), documentOf(id)];
    await (stored
      ? Setting.updateDocuments([{ _id: stored._id, value: json }])
      : Setting.create({ key: id, value: json }));
    return value;
  },
});

for (const [key, initial] of Object.entries({
  rollMode: "publicroll",
  messageMode: "public",
  diceConfiguration: {},
  uiConfig: {},
}))
  settings.register("core", key, { default: initial });

reactions.push((_action, document) => {
  if (document.documentName === "Setting") registered.get(document.key)?.onChange?.(valueOf(document.key));
});
