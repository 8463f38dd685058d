// https://foundryvtt.wiki/en/development/api/dialogv2
import { i18n } from "../i18n.ts";
import { element } from "../state.ts";
import { ApplicationV2 } from "./application.ts";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"], content: "", buttons: [] };

  /** A button resolves to its callback's value or else its action, and closing to null. */
  static async wait({ rejectClose, render, close, ...options }: any) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const dialog = new this({ ...options, submit: resolve });
    dialog._onClose = () => {
      if (rejectClose) reject(new Error("The dialog was dismissed without pressing a button."));
      else resolve(close?.(new Event("close"), dialog) ?? null);
    };
    await dialog.render({ force: true });
    render?.(new Event("render"), dialog);
    return promise;
  }
  static confirm({ yes, no, buttons = [], ...options }: any = {}) {
    const answers = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...options, buttons: [...answers, ...buttons] });
  }
  static prompt({ ok, buttons = [], ...options }: any = {}) {
    return this.wait({ ...options, buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons] });
  }

  /** https://foundryvtt.com/api/v14/interfaces/foundry.DialogV2Configuration.html. [inferred] Only a div's markup is used. */
  _initializeApplicationOptions(given) {
    const options = super._initializeApplicationOptions(given);
    const { buttons, content } = options;
    if (!buttons.length) throw new Error("A DialogV2 needs at least one button");
    if (typeof content === "string") return options;
    if (content.tagName === "DIV" && !content.attributes.length) return { ...options, content: content.innerHTML };
    throw new Error("A DialogV2's content must be a string or a div with no attributes");
  }

  async _renderHTML() {
    const { buttons, content } = this.options;
    const chosen = buttons.find((button) => button.default) ?? buttons[0];
    const buttonFor = (button) =>
      element(
        "button",
        { autofocus: button === chosen, dataset: { action: button.action } },
        i18n.localize(button.label),
      );
    return element(
      "form",
      { className: "dialog-form", onsubmit: (event) => this.#submit(event) },
      element("div", { className: "dialog-content", innerHTML: content }),
      element("footer", { className: "form-footer" }, ...buttons.map(buttonFor)),
    );
  }
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }
  _insertElement(frame) {
    super._insertElement(frame);
    frame.onclose = () => this.close();
    frame[this.options.modal ? "showModal" : "show"]();
  }

  async #submit(event) {
    event.preventDefault();
    const { action, callback } = this.options.buttons.find(
      (button) => button.action === event.submitter.dataset.action,
    );
    const result = (await callback?.(event, event.submitter, this)) ?? action;
    await this.options.submit?.(result, this);
    await this.close();
  }

  /** The browser gives focus back only to what a dialog was closed over. */
  close(options?) {
    this.element?.close();
    return super.close(options);
  }
}
