// Check links, the dice tool and the keeper's rest.
import { rollRating } from "./cards.ts";
import { askWith, element } from "./dom.ts";
import { roll } from "./sheet.ts";

const ROLLERS = ["character", "npc", "creature"];

/** It reads the actor of every token on the canvas (apps/actor-picker-dialog.js). Of several, this takes the first. */
function pickActor() {
  const canRoll = (actor) => ROLLERS.includes(actor.type) && actor.isOwner;
  const onCanvas = canvas.ready ? canvas.tokens.placeables.map(({ actor }) => actor) : [];
  return [...onCanvas, ...game.actors].filter(canRoll)[0];
}

/** apps/link.js. Only a link to a skill, such as `@coc7.check[subtype:skill,name:Listen]`, is known here. */
export const checkLinks = {
  id: "coc7-enricher",
  pattern: /@coc7\.check\[subtype:skill,name:([^\]]+)\]/g,
  enricher: async ([, name]) => element("a", { className: "coc7-link", dataset: { name } }, name),
  onRender(holder) {
    holder.onclick = (event) => roll(pickActor(), "skill", holder.firstChild.dataset.name, event);
  },
};

/** apps/utilities.js: it lists whoever rested, by name. */
async function rest() {
  const tick = (id, label) =>
    element("label", {}, element("input", { type: "checkbox", name: `CoC7RestTargets${id}` }), label);
  const all = game.actors.filter(({ type }) => ROLLERS.includes(type));
  const form = await askWith("Rest", [], "start", tick("All", "All"), ...all.map(({ id, name }) => tick(id, name)));
  const resting = all.filter(({ id }) => ["All", id].some((each) => form?.has(`CoC7RestTargets${each}`)));
  if (resting.length === 0) return;
  const changesOf = (actor) => {
    const { value, max } = actor.system.attribs.hp;
    const healed = value < max && !actor.hasConditionStatus("criticalWounds") ? { hp: { value: value + 1 } } : {};
    return { _id: actor.id, "system.attribs": { ...healed, san: { dailyLoss: 0 } } };
  };
  void Actor.updateDocuments(resting.map(changesOf));
  const blocks = resting.map(({ name }) => element("div", { className: "coc7-rest-block" }, element("b", {}, name)));
  await ChatMessage.create({ speaker: { alias: game.user.name }, content: element("div", {}, ...blocks).innerHTML });
}

/** apps/scene-controls.js */
export function startTools() {
  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = { startrest: { name: "startrest", title: "Start Rest", button: true, onChange: rest } };
    controls.coc7menu = { title: "Keeper's tools", icon: "", visible: game.user.isGM, tools };
  });
  Hooks.on("renderSceneControls", (_controls, frame) => {
    const onclick = async () => {
      if (!game.user.isGM) pickActor();
      if (await askWith("Roll", ["bonus-selection"], "ok")) await rollRating(undefined, "Roll", 50);
    };
    frame.append(element("button", { type: "button", className: "coc7-dice-roll", onclick }, "Roll dice"));
  });
}
