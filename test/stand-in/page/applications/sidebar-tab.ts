// A sidebar tab (DFreds/dfreds-convenient-effects src/ts/keybindings.ts).
import { state } from "../state.ts";
import { ApplicationV2 } from "./application.ts";

export function showTab(name) {
  state.activeTab = name;
  for (const tab of document.querySelectorAll<any>("#sidebar-content > *")) tab.hidden = tab.dataset.tab !== name;
  for (const button of document.querySelectorAll<any>("#sidebar-tabs > *")) {
    button.ariaSelected = String(button.dataset.tab === name);
  }
}

export class AbstractSidebarTab extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "section", classes: ["tab", "sidebar-tab"], window: { frame: false } };
  #popout;

  get tabName() {
    return this.constructor.tabName;
  }
  get id() {
    return this.isPopout ? `${this.tabName}-popout` : this.tabName;
  }
  get active() {
    return state.activeTab === this.tabName;
  }
  get isPopout() {
    return this.hasFrame;
  }
  get popout() {
    return this.#popout?.rendered ? this.#popout : undefined;
  }

  activate() {
    showTab(this.tabName);
  }

  /** [inferred] A popout is a second instance of the class, and rendering the first does not render it. */
  renderPopout() {
    this.#popout ??= new this.constructor({ classes: ["sidebar-popout"], window: { frame: true } });
    return this.#popout.render({ force: true });
  }

  _insertElement(frame) {
    frame.classList.add(`${this.tabName}-sidebar`);
    frame.dataset.tab = this.tabName;
    frame.hidden = !this.isPopout && !this.active;
    (this.isPopout ? document.body : document.querySelector("#sidebar-content")).append(frame);
  }
}
