// Keyhole's fieldset in Foundry's forms for walls. Foundry does the saving, so it is one write and one undo.
import { render } from "preact";
import { asInForm, insertInto, onWallSheet, wallsOf, type WallSheet } from "../../platform/wall-sheets.ts";
import { MaterialFields, type Edits } from "./material-fields.tsx";
import { flagsOf } from "./permeability.ts";

class MaterialFieldset {
  private readonly fieldset = Object.assign(document.createElement("fieldset"), { className: "keyhole-materials" });
  private edits: Edits = {};
  private subject = "";

  constructor(
    private readonly sheet: WallSheet,
    private readonly element: HTMLElement,
  ) {
    // The guess follows Foundry's own fields.
    element.addEventListener("change", () => this.draw());
  }

  /** Edits outlast a rendering, but not a change of walls or of what those have stored. */
  attach(): void {
    const walls = wallsOf(this.sheet);
    const subject = JSON.stringify(walls.map((wall) => [wall._id, flagsOf(wall)]));
    if (subject !== this.subject) [this.subject, this.edits] = [subject, {}];
    if (walls.length === 0) return this.fieldset.remove();
    this.draw();
    if (!this.element.contains(this.fieldset)) insertInto(this.sheet, this.element, this.fieldset);
  }

  private draw(): void {
    const walls = wallsOf(this.sheet).map((wall) => asInForm(wall, this.element));
    if (walls.length === 0) return;
    const onEdit = (flag: keyof Edits, value: string): void => {
      this.edits = { ...this.edits, [flag]: value };
      // At once, so that the control has its name by the time that Foundry hears of the change.
      this.draw();
    };
    render(
      <MaterialFields id={`${this.sheet.id}-keyhole`} walls={walls} edits={this.edits} onEdit={onEdit} />,
      this.fieldset,
    );
  }
}

export function registerWallSheet(): void {
  // A sheet's element lasts from opening to closing, while its contents are replaced by each rendering.
  const fieldsets = new WeakMap<HTMLElement, MaterialFieldset>();
  onWallSheet((sheet, element) => {
    if (!fieldsets.has(element)) fieldsets.set(element, new MaterialFieldset(sheet, element));
    fieldsets.get(element)!.attach();
  });
}
