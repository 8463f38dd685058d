// The linter finds no cycle of types, and none between folders.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const FILES_IN_A_FOLDER_MAX = 22;

const filesIn = (...roots) =>
  roots
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll("\\", "/")}`))
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith("schemas/generated/"));

const SOURCES = filesIn("schemas", "geometry", "server", "module", "demo", "scripts");

const IMPORTS = SOURCES.flatMap((file) =>
  ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.map(({ fileName }) => [file, posix.join(posix.dirname(file), fileName)])
    .filter(([, imported]) => SOURCES.includes(imported)),
);

/** The imports that lie on a cycle, when each of their two files stands for what `ends` gives. */
function onCycles(imports, ends) {
  const edges = imports
    .map(([from, to]) => [...ends(from, to), `${from} -> ${to}`])
    .filter(([from, to]) => from !== to);
  const next = new Map();
  for (const [from, to] of edges) next.set(from, (next.get(from) ?? new Set()).add(to));
  const leadsBack = ([from, to]) => {
    const reached = new Set([to]);
    for (const each of reached) next.get(each)?.forEach((further) => reached.add(further));
    return reached.has(from);
  };
  return edges.filter(leadsBack).map(([, , text]) => text);
}

const asFiles = (from, to) => [from, to];
const asFolders = (from, to) => [posix.dirname(from), posix.dirname(to)];

/** Each with all that is under it, where the two paths part. */
function asBranches(from, to) {
  const paths = [from.split("/"), to.split("/")];
  const parting = paths[0].findIndex((part, at) => part !== paths[1][at]);
  return paths.map((parts) => parts.slice(0, parting + 1).join("/"));
}

test.each([
  ["files", asFiles, ["a/x.ts a/y.ts", "a/y.ts a/x.ts"]],
  ["folders", asFolders, ["a/x.ts a/b/x.ts", "a/b/y.ts a/y.ts"]],
  ["branches of the tree", asBranches, ["a/c/x.ts b/x.ts", "b/y.ts a/d/y.ts"]],
])("no two %s import each other, however indirectly", (_, ends, planted) => {
  const pairs = planted.map((pair) => pair.split(" "));
  expect(onCycles(pairs, ends)).toHaveLength(2);
  expect(onCycles(IMPORTS, ends)).toEqual([]);
});

test("no folder is a heap", () => {
  const folders = [...SOURCES, ...filesIn("test")].map((file) => posix.dirname(file));
  const isHeap = (folder) => folders.filter((each) => each === folder).length > FILES_IN_A_FOLDER_MAX;
  expect([...new Set(folders)].filter(isHeap)).toEqual([]);
});
