// https://foundryvtt.com/api/v14/classes/foundry.applications.ux.FormDataExtended.html

/** [inferred] An empty number is null. */
function valueOf({ type, dataset, value, checked }) {
  if (type === "checkbox") return checked;
  if (type === "number" || type === "range" || dataset.dtype === "Number") return value === "" ? null : Number(value);
  return dataset.dtype === "Boolean" ? value === "true" : value.trim();
}

export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super();
    for (const control of form.elements) {
      const { name, type, disabled, readOnly, checked } = control;
      if (!name || disabled || readOnly || control.matches("button, fieldset") || (type === "radio" && !checked))
        continue;
      this.object[name] = valueOf(control);
      this.set(name, this.object[name]);
    }
  }
}
