// One sheet for every actor. Classes and data attributes are those of static/templates/actors/npc-v2/.
import { joinOpposedCard, rollRating, sanityCards } from "./cards.ts";
import { askWith, element } from "./dom.ts";

const [NORMAL, OPPOSED] = ["C/NO", "C/OP"];

/** A click asks which kind of card, unless Shift is held (apps/roll-normalize.js, roll-dialog.js). */
export async function roll(actor, type, key, { shiftKey, cardType = NORMAL }: any) {
  const options = [NORMAL, OPPOSED].map((value) => new Option(value, value, value === cardType));
  const select = element("select", { name: "cardType" }, ...options);
  if (!shiftKey) cardType = (await askWith(key, ["bonus-selection"], "ok", select))?.get("cardType");
  const { value } = type === "skill" ? actor.items.getName(key).system : actor.system.characteristics[key];
  if (cardType === NORMAL) await rollRating(actor, key, value);
  if (cardType === OPPOSED) await joinOpposedCard({ rollRequisites: [`${actor.uuid}#${type}#${key}`] });
}

/** Each control has its own listeners (models/actor/global-sheet.js). */
function control(className, text, click, rightClick?) {
  const listener = (act) => (event) => {
    event.preventDefault();
    act?.(event).catch(() => {});
  };
  const listeners = { onclick: listener(click), oncontextmenu: listener(rightClick) };
  return element("button", { type: "button", className: `${className} rollable`, ...listeners }, text);
}

function rowsOf(actor) {
  const rating = (type, key, value) => [
    control(
      `${type}-name`,
      key,
      (event) => roll(actor, type, key, event),
      ({ shiftKey }) => roll(actor, type, key, { shiftKey, cardType: OPPOSED }),
    ),
    ` ${value}%`,
  ];
  const ofType = (wanted) => actor.items.filter(({ type }) => type === wanted);
  const row = (className, dataset, ...children) => element("li", { className, dataset }, ...children);
  const skills = ofType("skill").map(({ uuid, name, system }) =>
    row("item skill", { itemUuid: uuid }, ...rating("skill", name, system.value)),
  );
  const weapons = ofType("weapon").map((weapon) =>
    row(
      "item",
      { itemUuid: weapon.uuid },
      control("weapon-name combat", weapon.name, () => actor.weaponRoll(weapon, actor.uuid)),
    ),
  );
  const characteristics = Object.entries<any>(actor.system.characteristics ?? {}).map(([key, { value }]) =>
    row("attribute", { characteristic: key }, ...rating("characteristic", key, value)),
  );
  const sanity = control("roll-san", "Sanity loss", () => sanityCards(actor));
  if (actor.type === "character") return [...skills, ...weapons, ...characteristics];
  // An NPC's sheet is for editing until it is locked.
  return [...(actor.system.flags?.locked ? [...skills, ...weapons, ...characteristics] : []), row("", {}, sanity)];
}

export class CoC7Sheet extends foundry.applications.sheets.ActorSheetV2 {
  static DEFAULT_OPTIONS = { form: { submitOnChange: true } };

  async _renderHTML() {
    const { actor } = this;
    const input = element("input", {
      type: "number",
      name: "system.attribs.hp.value",
      value: actor.system.attribs.hp.value,
    });
    return element("div", {}, element("label", {}, "Hit points ", input), element("ol", {}, ...rowsOf(actor)));
  }
}
