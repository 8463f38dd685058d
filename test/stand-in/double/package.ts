// The double, as an installed game system.
import { fileURLToPath } from "node:url";
import { packageFrom } from "../server/packages.ts";
import { bundle } from "../server/pages.ts";

const MANIFEST = {
  id: "CoC7",
  title: "A double of Call of Cthulhu",
  version: "8.15",
  esmodules: ["system.js"],
  socket: true,
  documentTypes: {
    Actor: { character: {}, container: {}, creature: {}, npc: {} },
    Item: { item: {}, skill: {}, talent: {}, weapon: {} },
  },
};

let bundling;

export async function theDouble({ version = MANIFEST.version } = {}) {
  const script = await (bundling ??= bundle(fileURLToPath(new URL("main.ts", import.meta.url))));
  return packageFrom({ "system.json": JSON.stringify({ ...MANIFEST, version }), "system.js": script }, 13);
}
