import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { noSharedData, sharedPath } from "../support/shared-data.ts";
import { AWKWARD, expectToRehearse, expectToServe, INSTALL, shell } from "./installed.ts";

const scratch = mkdtempSync(join(tmpdir(), "keyhole-test-"));
const home = join(scratch, AWKWARD);
const isWindows = process.platform === "win32";
const installed = join(home, isWindows ? "" : "lib", "node_modules/keyhole");
const command = join(home, isWindows ? "keyhole.cmd" : "bin/keyhole");
let packed: Map<string, Buffer>;

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// A copy is packed, less the script that builds, since other tests are running dist/.
beforeAll(async () => {
  const copy = join(scratch, "checkout");
  const skipped = ["node_modules", ".git", "test-results"].map((name) => resolve(name));
  cpSync(resolve(), copy, { recursive: true, filter: (path) => !skipped.includes(resolve(path)) });
  const scripts = { ...packageJson.scripts, prepare: undefined };
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...packageJson, scripts }));
  mkdirSync(home);
  const [{ filename, files }] = JSON.parse((await shell(`npm pack --json --pack-destination "${home}"`, copy)).stdout);
  rmSync(copy, { recursive: true });
  await shell(`${INSTALL} --global --prefix "${home}" ./${filename}`, home);
  packed = new Map(files.map(({ path }) => [path, readFileSync(join(installed, path))]));
}, 400_000);

test("the installed command rehearses", () => expectToRehearse(command, home));

test("the installed command serves, pairs, stores and backs up, even if a NAS has put a folder in it", () => {
  mkdirSync(join(installed, "dist/server/@eaDir"));
  return expectToServe(command, join(installed, packageJson.bin.keyhole), home);
});

test("the package holds the program and its manual, and no test, cache or path of this machine", () => {
  const paths = [...packed.keys()];
  const expected =
    /^(dist\/(server|module|console)\/.+|docs\/.+|(dist\/)?module\.json|package\.json|keyhole\.service|[A-Z]+(\.md)?)$/;
  expect(
    paths.filter((path) => !expected.test(path) || /(^|\/)\.|\.(ts|map|tsbuildinfo)$|\btests?\b/.test(path)),
  ).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(["LICENSE", "dist/server/maintenance.js", "docs/guide/start.md"]));
  const places = [resolve(), resolve("../shared"), homedir()].filter((place) => place.length > 1);
  const spellings = places.flatMap((place) => [`${place}/`, `${place}\\`, JSON.stringify(`${place}\\`).slice(1, -1)]);
  expect(paths.filter((path) => spellings.some((each) => packed.get(path).includes(each)))).toEqual([]);
});

test.skipIf(noSharedData)(
  "the package holds no file of ../shared, and no passage of its data, however it is laid out",
  () => {
    const [PASSAGE, START] = [400, 16];
    const bare = (bytes) => bytes.toString("latin1").replace(/[^a-z0-9]/gi, "");
    const passages = new Map();
    const found = [];
    const shared = sharedPath("..");
    for (const name of readdirSync(shared, { recursive: true, encoding: "utf8" })) {
      if (!statSync(join(shared, name)).isFile()) continue;
      const bytes = readFileSync(join(shared, name));
      for (const [path, each] of packed) if (each.equals(bytes)) found.push(`${path} is ${name}`);
      // The words of a licence are the same everywhere.
      const text = name.startsWith("data") && !/LICENSE/.test(name) ? bare(bytes) : "";
      for (let at = 0; at + PASSAGE <= text.length; at += PASSAGE) {
        const start = text.slice(at, at + START);
        passages.set(start, [...(passages.get(start) ?? []), [name, text.slice(at, at + PASSAGE)]]);
      }
    }
    expect(passages.size).toBeGreaterThan(100);
    for (const [path, bytes] of packed) {
      const text = bare(bytes);
      for (let at = 0; at < text.length; at++) {
        const match = passages.get(text.slice(at, at + START))?.find(([, passage]) => text.startsWith(passage, at));
        if (match) found.push(`${path} quotes ${match[0]}`);
      }
    }
    expect([...new Set(found)]).toEqual([]);
  },
);

test("each bundle comes with the licences of what is in it", () => {
  const namesIn = (bundle) =>
    packed
      .get(`dist/${bundle}/LICENSES.txt`)
      .toString()
      .match(/^\S+(?= \d\S+ \()/gm);
  const inBoth = ["keyhole", "flatbuffers", "socket.io-client", "engine.io-parser"];
  expect(namesIn("module")).toEqual(expect.arrayContaining([...inBoth, "preact"]));
  expect(namesIn("console")).toEqual(expect.arrayContaining([...inBoth, "@pixi/core"]));
  expect(packed.get("dist/module/LICENSES.txt").toString()).toContain("Apache License");
});

test.each([
  ["sharp", "serve --port 0 --host 127.0.0.1 --data spare", /^error: Keyhole's library sharp does not load\. Install/],
  ["commander", "--version", /^error: A part of Keyhole is missing \(.*commander.*\)\. Install/],
  [
    "lmdb",
    "doctor --port 0 --host 127.0.0.1 --data spare",
    /^PROBLEM +Keyhole's library lmdb does not load.*\n +Fix: Install/,
  ],
])("without %s, `keyhole %s` says so, with no stack trace", async (library, line, words) => {
  // For two of them it is the machine code that is missing, as in a folder from another machine.
  const folder = join(installed, "node_modules", { sharp: "@img", lmdb: "@lmdb" }[library] ?? library);
  renameSync(folder, `${folder}-gone`);
  const { code, stdout, stderr } = await shell(`"${command}" ${line}`, home).catch((error) => error);
  renameSync(`${folder}-gone`, folder);
  expect(code).toBe(1);
  expect(stdout + stderr).toMatch(words);
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  expect(existsSync(join(home, "spare"))).toBe(false);
});
