// The tools that packages add with `getSceneControlButtons`. Foundry has them beside the canvas, and here they are a tab.
import { Hooks } from "../hooks.ts";
import { i18n } from "../i18n.ts";
import { element } from "../state.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

function toolFor({ name, title, active, onChange }) {
  const onclick = (event) => onChange(event, (active = !active));
  return element(
    "li",
    {},
    element("button", { type: "button", dataset: { tool: name }, onclick }, i18n.localize(title)),
  );
}

export class SceneControls extends AbstractSidebarTab {
  static tabName = "controls";

  _renderHTML() {
    const controls = {};
    Hooks.callAll("getSceneControlButtons", controls);
    return Object.values<any>(controls).flatMap(({ title, icon, tools, visible = true }) => [
      // [inferred] Foundry draws a control that is not visible, for CoC7 hangs a player's dice tool on one.
      element("li", { hidden: !visible }, element("b", { className: icon }, i18n.localize(title))),
      ...Object.values<any>(visible ? tools : {})
        .filter((tool) => tool.title)
        .map(toolFor),
    ]);
  }
  _replaceHTML(items, content) {
    content.replaceChildren(element("ol", {}, ...items));
  }
}
