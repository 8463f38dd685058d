// https://foundryvtt.com/api/v14/functions/foundry.applications.api.HandlebarsApplicationMixin.html
import { element } from "../state.ts";
import { loadTemplates, renderTemplate } from "./templates.ts";

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};
    parts = {};

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      options.parts ??= Object.keys(this.constructor.PARTS);
    }
    async _preparePartContext(partId, context, _options) {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    async _renderHTML(context, options) {
      const drawn = {};
      for (const partId of options.parts) {
        const { template, templates = [], classes = [] } = this.constructor.PARTS[partId];
        await loadTemplates(templates);
        const innerHTML = await renderTemplate(template, await this._preparePartContext(partId, context, options));
        const { children } = element("div", { innerHTML });
        if (children.length !== 1) throw new Error(`Template part "${partId}" must render a single HTML element`);
        drawn[partId] = children[0];
        drawn[partId].dataset.applicationPart = partId;
        drawn[partId].classList.add(...classes);
      }
      return drawn;
    }
    _replaceHTML(drawn, content) {
      for (const [partId, part] of Object.entries(drawn)) {
        if (content.contains(this.parts[partId] ?? null)) this.parts[partId].replaceWith(part);
        else content.append(part);
        this.parts[partId] = part;
      }
    }
  };
