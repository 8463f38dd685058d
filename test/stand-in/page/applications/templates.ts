// Handlebars, with core's helpers: https://foundryvtt.com/api/v14/modules/foundry.applications.handlebars.html
import { i18n } from "../i18n.ts";
import { element } from "../state.ts";

/** Core's own templates that packages name. The markup is the stand-in's. */
const CORE_TEMPLATES = {
  "templates/generic/form-footer.hbs": `<footer class="form-footer">{{#each buttons}}
    <button type="{{ifThen type type 'button'}}" {{#if action}}data-action="{{action}}"{{/if}} {{#if name}}name="{{name}}"{{/if}}
      {{disabled disabled}}>{{localize label}}</button>{{/each}}</footer>`,
  "templates/generic/tab-navigation.hbs": `<nav class="sheet-tabs tabs">{{#each tabs}}
    <a class="{{cssClass}}" data-action="tab" data-group="{{group}}" data-tab="{{id}}"><span>{{localize label}}</span></a>{{/each}}</nav>`,
  "templates/dice/roll.hbs": `<div class="dice-roll"><div class="dice-result"><div class="dice-formula">{{formula}}</div>
    {{{tooltip}}}<h4 class="dice-total">{{total}}</h4></div></div>`,
  "templates/dice/tooltip.hbs": `<div class="dice-tooltip">{{#each parts}}<p>{{formula}}: {{total}}</p>{{/each}}</div>`,
};

const compiled = new Map();

async function sourceOf(path) {
  if (path in CORE_TEMPLATES) return CORE_TEMPLATES[path];
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template ${path} does not exist`);
  return response.text();
}

/** A template that has been loaded is also a partial, under its path or `id`. */
function getTemplate(path, id = path) {
  const compile = (source) => {
    const template = Handlebars.compile(source, { preventIndent: true });
    Handlebars.registerPartial(id, template);
    return template;
  };
  if (!compiled.has(id)) compiled.set(id, sourceOf(path).then(compile));
  return compiled.get(id);
}

export const loadTemplates = (paths) =>
  Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, Array.isArray(paths) ? path : id)));

export async function renderTemplate(path, data = {}) {
  const template = await getTemplate(path);
  // Foundry does not wait for a package's partials, but is slower to get here.
  await Promise.all(compiled.values());
  return template(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

const markup = (...nodes) => new Handlebars.SafeString(nodes.map(({ outerHTML }) => outerHTML).join(""));

function optionsOf(choices, { selected, blank, localize, valueAttr, labelAttr = "label" }: any) {
  const chosen = (selected instanceof Set ? [...selected] : [selected].flat()).map(String);
  const entries = Object.entries<any>(choices ?? {}).map(([key, choice]) => {
    const isObject = typeof choice === "object";
    const label = String(isObject ? choice[labelAttr] : choice);
    const value = isObject ? choice[valueAttr ?? "value"] : undefined;
    return [String(value ?? key), localize ? i18n.localize(label) : label];
  });
  if (typeof blank === "string") entries.unshift(["", blank]);
  return entries.map(([value, label]) => new Option(label, value, chosen.includes(value)));
}

function inputFor(field, { name = field.fieldPath, value, choices = field.choices, ...options }) {
  if (choices) return element("select", { name }, ...optionsOf(choices, { ...options, selected: value }));
  const { BooleanField, NumberField } = foundry.data.fields;
  if (field instanceof BooleanField) return element("input", { name, type: "checkbox", defaultChecked: value });
  return element("input", { name, type: field instanceof NumberField ? "number" : "text", defaultValue: value ?? "" });
}

function groupFor(field, options) {
  const label = element("label", {}, i18n.localize(options.label ?? field.label));
  const input = element("div", { className: "form-fields" }, inputFor(field, options));
  return element("div", { className: `form-group ${options.classes ?? ""}` }, label, input);
}

/** Handlebars gives a helper its options last. */
const variadic =
  (combine) =>
  (...values) =>
    combine(values.slice(0, -1));

export function registerHelpers() {
  Handlebars.registerHelper({
    localize: (key, { hash }) =>
      Object.keys(hash).length ? i18n.format(String(key), hash) : i18n.localize(String(key ?? "")),
    selectOptions: (choices, { hash }) => markup(...optionsOf(choices, hash)),
    formInput: (field, { hash }) => markup(inputFor(field, hash)),
    formGroup: (field, { hash }) => markup(groupFor(field, hash)),
    checked: (value) => (value ? "checked" : ""),
    disabled: (value) => (value ? "disabled" : ""),
    ifThen: (test, yes, no) => (test ? yes : no),
    concat: variadic((values) => new Handlebars.SafeString(values.join(""))),
    and: variadic((values) => values.every(Boolean)),
    or: variadic((values) => values.some(Boolean)),
    not: (value) => !value,
    eq: (one, other) => one === other,
    ne: (one, other) => one !== other,
    lt: (one, other) => one < other,
    gt: (one, other) => one > other,
    lte: (one, other) => one <= other,
    gte: (one, other) => one >= other,
  });
}
