export function element(tag, { dataset, ...properties }: any = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.dataset, dataset);
  made.append(...children);
  return made;
}

/** Resolves to the form, or to null if the dialog is closed. */
export const askWith = (title, classes, action, ...fields) =>
  foundry.applications.api.DialogV2.wait({
    window: { title },
    classes,
    content: element("div", {}, ...fields),
    buttons: [{ action, label: action, callback: (_event, button) => new FormData(button.form) }],
  });
