// https://foundryvtt.com/api/v14/classes/foundry.applications.api.ApplicationV2.html, with the rendering order of
// https://foundryvtt.wiki/en/development/api/applicationv2. A window cannot be dragged, resized or minimised here.
import { isRecord } from "../../data/changes.ts";
import { callAll } from "../hooks.ts";
import { i18n } from "../i18n.ts";
import { element } from "../state.ts";
import { strictClass } from "../strict.ts";
import { deepClone } from "../utils.ts";
import { FormDataExtended } from "./form-data.ts";

export const instances = new Map();
let lastId = 0;
let lastZ = 100;

export function windowHeader(title, close) {
  const closer = element("button", { type: "button", ariaLabel: "Close Window", onclick: close }, "×");
  const heading = element("h1", { className: "window-title" }, i18n.localize(title ?? ""));
  closer.dataset.action = "close";
  return element("header", { className: "window-header" }, heading, closer);
}

/** Lists are joined, so that each class adds its own. */
function mergeOptions(merged, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(merged[key]) && Array.isArray(value)) merged[key].push(...value);
    else if (isRecord(merged[key]) && isRecord(value)) mergeOptions(merged[key], value);
    else merged[key] = deepClone(value);
  }
  return merged;
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, title: "", controls: [], contentClasses: [] },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: {},
  };

  /** From this class up. */
  static *inheritanceChain() {
    yield this;
    if (this !== ApplicationV2) yield* Object.getPrototypeOf(this).inheritanceChain();
  }

  options;
  position;
  tabGroups = {};
  #element = null;
  #content;
  #rendering = Promise.resolve();

  constructor(options = {}) {
    this.options = this._initializeApplicationOptions(options);
    this.position = { ...this.options.position };
  }
  _initializeApplicationOptions(options) {
    const own = [...this.constructor.inheritanceChain()].filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    const all = [...own.reverse().map((Class) => Class.DEFAULT_OPTIONS), options];
    return all.reduce(mergeOptions, { uniqueId: String(++lastId) });
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title() {
    return i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }
  get rendered() {
    return this.#element?.isConnected ?? false;
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get window() {
    const part = (selector) => this.#element?.querySelector(selector);
    return { header: part(".window-header"), close: part("[data-action=close]"), content: this.#content };
  }

  /** Renders run one after another, and an application that is not showing needs `force`. */
  async render(options: any = {}) {
    const rendering = this.#rendering.then(() => this.#render(options === true ? { force: true } : { ...options }));
    this.#rendering = rendering.catch(() => {});
    await rendering;
    return this;
  }

  async #render(options) {
    options.isFirstRender = !this.rendered;
    if (options.isFirstRender && !options.force) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) {
      this.#element = await this._renderFrame(options);
      this.#content = this.#element.querySelector(".window-content") ?? this.#element;
      this._attachFrameListeners();
    }
    const drawn = await this._renderHTML(context, options);
    // It may have been closed meanwhile.
    if (!this.#element) return;
    this._replaceHTML(drawn, this.#content, options);
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._insertElement(this.#element);
      this.setPosition();
      await this._onFirstRender(context, options);
    }
    if (options.force) this.bringToFront();
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
  }

  #callHooks(event, ...values) {
    for (const { name } of this.constructor.inheritanceChain()) callAll(event + name, this, ...values);
  }

  async close(options = {}) {
    if (!this.#element) return this;
    this.#element.remove();
    this.#element = null;
    instances.delete(this.id);
    this._onClose(options);
    this.#callHooks("close");
    return this;
  }

  /** A window keeps the stand-in's place, and takes its size from the application. */
  setPosition(position = {}) {
    const { width, height } = this._updatePosition(Object.assign(this.position, position));
    const length = (value) => (typeof value === "number" ? `${value}px` : "");
    if (this.hasFrame && this.#element)
      Object.assign(this.#element.style, { width: length(width), height: length(height) });
    return this.position;
  }
  bringToFront() {
    if (this.hasFrame) this.#element.style.zIndex = String(++lastZ);
  }
  changeTab(tab, group) {
    this.tabGroups[group] = tab;
    for (const each of this.#content.querySelectorAll(`[data-group="${group}"][data-tab]`))
      each.classList.toggle("active", each.dataset.tab === tab);
  }
  submit() {
    return this._onSubmitForm({ ...this.options.form, closeOnSubmit: false }, new SubmitEvent("submit"));
  }

  _configureRenderOptions(_options) {}
  _updatePosition(position) {
    return position;
  }
  async _prepareContext(_options) {
    return {};
  }
  async _renderFrame(_options) {
    const { tag, classes, window } = this.options;
    const frame = element(tag, {
      id: this.id,
      className: [...(this.hasFrame ? ["application"] : []), ...classes].join(" "),
    });
    if (!this.hasFrame) return frame;
    const content = element("section", { className: ["window-content", ...window.contentClasses].join(" ") });
    frame.append(windowHeader(this.title, null), content);
    return frame;
  }
  _insertElement(frame) {
    document.body.append(frame);
  }
  _attachFrameListeners() {
    for (const type of ["click", "auxclick"]) this.#element.addEventListener(type, (event) => this.#onClick(event));
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }
  async _onFirstRender(_context, _options) {}
  async _onRender(_context, _options) {}
  _onClose(_options) {}

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    const { action, tab, group } = target?.dataset ?? {};
    if (action === "close") return void this.close();
    if (action === "tab") return this.changeTab(tab, group);
    const known = this.options.actions[action];
    const { handler, buttons = [0] } = typeof known === "function" ? { handler: known } : (known ?? {});
    if (buttons.includes(event.button)) handler?.call(this, event, target);
  }
  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }
  _onChangeForm(config, event) {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }
}
strictClass(ApplicationV2, { open: true });
