// Selecting walls, their sheet, and v14's palette.
import { windowHeader } from "../applications/application.ts";
import { useDoor } from "../gestures.ts";
import { Hooks } from "../hooks.ts";
import { element, state } from "../state.ts";
import { strict } from "../strict.ts";
import { isBlind, PlaceableObject } from "./placeables.ts";

const SENSES = { 0: "None", 10: "Limited", 20: "Normal", 30: "Proximity", 40: "Reverse Proximity" };
const GROUPS = {
  Restrictions: { move: { 0: "None", 20: "Normal" }, light: SENSES, sight: SENSES, sound: SENSES },
  Door: { door: { 0: "None", 1: "Door", 2: "Secret" } },
};

// Enough of the look of Foundry's form classes to judge a screenshot by.
const STYLE = `@scope {
  :scope { inset: 20px auto auto 200px; width: 480px; max-height: 660px }
  .form-group { display: grid; grid-template-columns: 2fr 3fr; align-items: center; margin: 3px 0 }
  .form-fields { display: grid }
  .hint { grid-column: 1 / -1; margin: 3px 0; font-size: 12px; opacity: 0.7 }
}`;

let palette;

/** Several are selected with Shift (Foundry issue 8059). */
export class Wall extends PlaceableObject {
  #controlled = false;

  get controlled() {
    return this.#controlled;
  }
  /** https://foundryvtt.com/api/v14/classes/foundry.canvas.containers.DoorControl.html. It acts as the painted one. */
  get doorControl() {
    const { document } = this;
    if (!document.door) return null;
    return strict("DoorControl", {
      isVisible: !isBlind() && (document.door === 1 || game.user.isGM),
      _onMouseDown(event) {
        event.stopPropagation();
        return event.button === 0 && useDoor(document, false);
      },
    });
  }
  control({ releaseOthers = true } = {}) {
    if (!game.user.isGM) return false;
    for (const other of releaseOthers ? canvas.walls.controlled : []) if (other !== this) other.release();
    return this.#setControlled(true);
  }
  release() {
    return this.#setControlled(false);
  }
  #setControlled(controlled) {
    this.#controlled = controlled;
    palette?.render();
    return true;
  }
}

const selectedWalls = () => canvas.walls.controlled.map(({ document }) => document);

/** The palette marks a field in which its walls differ with `multiple-values` (the WAVES module's wall heights). */
function fieldsFor(walls) {
  const group = ([name, choices]) => {
    const options = Object.entries(choices).map(([value, text]) => element("option", { value }, text));
    const select = element("select", { name, ariaLabel: name, dataset: { dtype: "Number" } }, ...options);
    const differs = new Set(walls.map((wall) => wall[name])).size > 1;
    Object.assign(select, {
      value: differs ? "" : (walls[0]?.[name] ?? 0),
      className: differs ? "multiple-values" : "",
    });
    select.onchange = () => (select.className = "");
    return element("div", { className: "form-group" }, element("label", {}, name), select);
  };
  return Object.entries(GROUPS).map(([legend, fields]) =>
    element("fieldset", {}, element("legend", {}, legend), ...Object.entries(fields).map(group)),
  );
}

/** Named controls are saved, flags too. [inferred] An empty number is null. */
function formData(form) {
  const valueOf = ({ type, dataset, value }) =>
    type === "number" || dataset.dtype === "Number" ? (value === "" ? null : Number(value)) : value;
  const named = [...form.elements].filter(({ name, disabled }) => name && !disabled);
  return Object.fromEntries(named.map((control) => [control.name, valueOf(control)]));
}

const save = (walls, data) =>
  canvas.scene.updateEmbeddedDocuments(
    "Wall",
    walls.map(({ id }) => ({ ...data, _id: id })),
  );

/** The form outlasts a rendering and its body does not (adm-levels scripts/tools/door-invert.mjs). */
function openForm({ name, members, shown, hooks, button, submit, onClose = () => {} }) {
  const form = element("form", { className: "application wall-form", id: members.id });
  const bodyOf = (walls) =>
    element(
      "div",
      { className: "standard-form scrollable", dataset: { applicationPart: "body" } },
      ...fieldsFor(walls),
    );
  let body = bodyOf([]);
  const app = Object.assign(members, {
    element: form,
    setPosition() {},
    close() {
      form.remove();
      onClose();
    },
    render() {
      body.replaceWith((body = bodyOf(shown())));
      for (const hook of hooks) Hooks.callAll(hook, app, form, {}, {});
    },
  });
  const footer = element("footer", { className: "form-footer" }, element("button", { type: "submit" }, button));
  form.append(element("style", {}, STYLE), windowHeader(name, app.close), body, footer);
  form.onsubmit = (event) => {
    event.preventDefault();
    void submit(formData(form));
  };
  document.body.append(form);
  strict(name, app).render();
  return app;
}

/**
 * A double click. In v13 the sheet shows that wall and saves the whole form to all that are selected, which are its
 * `editTargets` (Foundry issue 12394; door-invert.mjs reads them as documents). In v14 it is for that wall alone
 * (Foundry issue 14180).
 */
export function openWallSheet(id) {
  const wall = canvas.scene.walls.get(id);
  const targets = new Set([wall, ...(state.generation < 14 ? selectedWalls() : [])]);
  const app = openForm({
    name: "WallConfig",
    members: { id: `WallConfig-${id}`, document: wall, ...(state.generation < 14 && { editTargets: targets }) },
    shown: () => [wall],
    hooks: ["renderWallConfig"],
    button: "Update Wall",
    submit: (data) => save([...targets], data).then(app.close),
  });
}

/**
 * https://foundryvtt.com/api/classes/foundry.applications.sheets.palette.WallPalette.html. It follows the selection, and
 * has an Apply button (Foundry issue 14330). WAVES adds named inputs in `renderWallPalette`, and reads `isSelect` and
 * `controlled`. [inferred] The sheet's hook fires too, and Apply saves only the fields that were changed, which the
 * palette keeps as `_dirtyFields` (https://foundryvtt.com/api/classes/foundry.PlaceablePalette.html).
 */
export function openWallPalette() {
  if (state.generation < 14) throw new Error("Only v14 has a wall palette");
  const dirty = new Set();
  palette = openForm({
    name: "WallPalette",
    members: {
      id: "wall-palette",
      get controlled() {
        return selectedWalls();
      },
      get isSelect() {
        return selectedWalls().length > 0;
      },
    },
    shown() {
      dirty.clear();
      return selectedWalls();
    },
    hooks: ["renderWallPalette", "renderWallConfig"],
    button: "Apply",
    async submit(data) {
      await save(selectedWalls(), Object.fromEntries(Object.entries(data).filter(([name]) => dirty.has(name))));
      palette?.render();
    },
    onClose: () => (palette = undefined),
  });
  palette.element.addEventListener("change", ({ target }) => dirty.add(target.name));
}
