// Files, as CoC7 coc7/apps/directory-picker.js and mass-edit scripts/presets/fileIndexer.js use them.
import { element } from "./state.ts";
import { strictClass, unlisted } from "./strict.ts";

const checked = (source) => (source === "data" ? source : unlisted(`the file source "${source}"`));

const manage = (action, source, target, options) =>
  new Promise((resolve, reject) => {
    game.socket.emit("manageFiles", { action, storage: checked(source), target }, options, (result) =>
      result.error ? reject(new Error(result.error)) : resolve(result),
    );
  });

/** It has no window here. */
export class FilePicker {
  static implementation = this;
  static browse = (source, target = "", options = {}) => manage("browseFiles", source, target, options);
  static createDirectory = (source, target, options = {}) => manage("createDirectory", source, target, options);

  /** [inferred] An upload goes over HTTP, and a refused one resolves to false. */
  static async upload(source, target, file, _body = {}, { notify = true } = {}) {
    const body = new FormData();
    body.set("source", checked(source));
    body.set("target", target);
    body.set("upload", file);
    const answer = await (await fetch("/upload", { method: "POST", body })).json();
    if (answer.error) ui.notifications.error(answer.error, { console: false });
    else if (notify) ui.notifications.info(answer.message);
    return answer.error ? false : answer;
  }
}
strictClass(FilePicker);

export function saveDataToFile(data, type, filename) {
  element("a", { href: URL.createObjectURL(new Blob([data], { type })), download: filename }).click();
}
