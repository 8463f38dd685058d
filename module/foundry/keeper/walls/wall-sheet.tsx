// Keyhole's fieldset in Foundry's forms for walls. Foundry does the saving, so it is one write and one undo.
import { render } from "preact";
import { asInForm, insertInto, onWallSheet, wallsOf, type WallSheet } from "../../platform/wall-sheets.ts";
import { MaterialFields, type Edits } from "./material-fields.tsx";
import { flagsOf } from "./permeability.ts";

/** Returns what to call after each rendering of the sheet. */
function fieldsetFor(sheet: WallSheet, element: HTMLElement): () => void {
  const fieldset = Object.assign(document.createElement("fieldset"), { className: "keyhole-materials" });
  let edits: Edits = {};
  let subject = "";
  function onEdit(flag: keyof Edits, value: string): void {
    edits = { ...edits, [flag]: value };
    // At once, so that the control has its name by the time that Foundry hears of the change.
    draw();
  }
  function draw(): void {
    const walls = wallsOf(sheet).map((wall) => asInForm(wall, element));
    if (walls.length === 0) return;
    render(<MaterialFields id={`${sheet.id}-keyhole`} walls={walls} edits={edits} onEdit={onEdit} />, fieldset);
  }
  // The guess follows Foundry's own fields.
  element.addEventListener("change", draw);
  return () => {
    const walls = wallsOf(sheet);
    // Edits outlast a rendering, but not a change of walls or of what those have stored.
    const stored = JSON.stringify(walls.map((wall) => [wall._id, flagsOf(wall)]));
    if (stored !== subject) [subject, edits] = [stored, {}];
    if (walls.length === 0) return fieldset.remove();
    draw();
    if (!element.contains(fieldset)) insertInto(sheet, element, fieldset);
  };
}

export function registerWallSheet(): void {
  // A sheet's element lasts from opening to closing, while its contents are replaced by each rendering.
  const attachers = new WeakMap<HTMLElement, () => void>();
  onWallSheet((sheet, element) => {
    if (!attachers.has(element)) attachers.set(element, fieldsetFor(sheet, element));
    attachers.get(element)!();
  });
}
