// Core's combat tracker. The classes and the context are those that CoC7 reads (coc7/apps/combat.js).
import { combatHelpers, rowsOf } from "../documents/combat.ts";
import { element, operationReactions } from "../state.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

const BUTTONS = {
  rollInitiative: "Roll All",
  startCombat: "Begin Combat",
  nextTurn: "Next Turn",
  nextRound: "Next Round",
  endCombat: "End Combat",
};

const itemFor = ({ id, name, initiative, isCurrent }) =>
  element(
    "li",
    { className: `combatant ${isCurrent ? "active" : ""}`, dataset: { combatantId: id } },
    element("strong", { className: "name" }, name),
    element("div", { className: "combatant-controls" }),
    element("div", { className: "token-initiative" }, element("span", {}, String(initiative ?? ""))),
  );

export class CombatTracker extends AbstractSidebarTab {
  static tabName = "combat";

  get viewed() {
    return game.combat;
  }

  async _prepareContext() {
    return { combat: this.viewed };
  }
  /** Read here, so that no write can come between the rows and the hook that is given them. */
  _replaceHTML(combat, content) {
    const button = ([name, label]) =>
      element("button", { type: "button", onclick: () => combatHelpers[name]() }, label);
    content.replaceChildren(
      element("p", {}, combat ? `Round ${combat.round}` : "No encounter"),
      element("ol", { className: "combat-tracker" }, ...rowsOf(combat).map(itemFor)),
      element("nav", {}, ...(combat && game.user.isGM ? Object.entries(BUTTONS).map(button) : [])),
    );
  }
  _renderHTML({ combat }) {
    return combat;
  }
}

operationReactions.push(({ type }) => {
  if (["Combat", "Combatant", "Scene"].includes(type)) void ui.combat.render();
});
