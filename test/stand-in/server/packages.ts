// Installing a module or a game system.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { unzipSync } from "fflate";

export const stylesOf = (manifest) => (manifest.styles ?? []).map((style) => style.src ?? style);

function check(condition, problem) {
  if (!condition) throw new Error(`The package cannot be installed: ${problem}`);
}

/** `root` is where pages find its files. */
export function packageFrom(contents, generation) {
  const files = Object.fromEntries(Object.entries<any>(contents).map(([path, bytes]) => [path, Buffer.from(bytes)]));
  const type = files["system.json"] ? "system" : "module";
  check(files[`${type}.json`], "module.json is not at the root");
  const manifest = JSON.parse(files[`${type}.json`].toString());
  check(type === "system" || /^[a-z0-9_-]+$/.test(manifest.id ?? ""), "its id is not in lower case");
  check(manifest.title && manifest.version, "it lacks a title or a version");
  const { minimum = generation, maximum = generation } = manifest.compatibility ?? {};
  check(parseInt(minimum) <= generation && generation <= parseInt(maximum), `it is not for v${generation}`);
  const languages = (manifest.languages ?? []).map(({ path }) => path);
  for (const path of [...(manifest.esmodules ?? []), ...stylesOf(manifest), ...languages]) {
    check(files[path], `it names ${path}, which it does not hold`);
  }
  return { type, root: `${type}s/${manifest.id}`, manifest, files, packs: {} };
}

/** From a copy, since LevelDB writes to what it opens. */
async function documentsIn(pack) {
  const scratch = mkdtempSync(join(tmpdir(), "keyhole-pack-"));
  const [copy, out] = [join(scratch, "pack"), join(scratch, "documents")];
  cpSync(pack, copy, { recursive: true });
  await extractPack(copy, out);
  const documents = readdirSync(out).map((name) => JSON.parse(readFileSync(join(out, name), "utf8")));
  rmSync(scratch, { recursive: true });
  const withoutKeys = (document) =>
    JSON.parse(JSON.stringify(document, (key, value) => (key === "_key" ? undefined : value)));
  return documents.filter(({ _key }) => !_key.startsWith("!folders")).map(withoutKeys);
}

/** A package as Foundry has it installed, with the documents of its compendiums. */
export async function packageIn(folder, generation) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const files = paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path)]);
  const installed = packageFrom(Object.fromEntries(files), generation);
  const { id, packs = [] } = installed.manifest;
  for (const { name, path } of packs) installed.packs[`${id}.${name}`] = await documentsIn(join(folder, path));
  return installed;
}

/** Foundry's server does the fetching. The pages' `.test` names all mean loopback, and do so here too. */
async function download(address) {
  const url = new URL(address);
  if (url.hostname.endsWith(".test")) url.hostname = "127.0.0.1";
  const response = await fetch(url);
  check(response.ok, `${address} answered ${response.status}`);
  return response;
}

export async function downloadModule(manifestUrl, generation) {
  const listed = await (await download(manifestUrl)).json();
  check(listed.download, "its manifest names no download");
  const zip = await (await download(listed.download)).arrayBuffer();
  const module = packageFrom(unzipSync(new Uint8Array(zip)), generation);
  for (const key of ["id", "version"]) {
    check(module.manifest[key] === listed[key], `the zip and the manifest disagree on ${key}`);
  }
  return module;
}

/** The system first, as Foundry loads them. */
export const installedIn = ({ system, otherModules, module }) => [system, ...otherModules, module].filter(Boolean);

export const activeIn = (host) => installedIn(host).filter((each) => each !== host.module || host.moduleActive);
