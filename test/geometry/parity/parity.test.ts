// After a change that is meant to alter geometry's answers, `npm test -- parity --update` rewrites digests.json.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { openPage } from "../../support/browser/browser.ts";
import { answersTo, transcripts } from "./corpus.ts";

const digestsOf = (texts) =>
  Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [name, createHash("sha256").update(text).digest("hex")]),
  );

let inNode;
beforeAll(() => {
  inNode = transcripts();
});

test("Node gives the committed digest for each class", async () => {
  await expect(`${JSON.stringify(digestsOf(inNode), null, 2)}\n`).toMatchFileSnapshot("digests.json");
});

test("Chromium gives the same digests", async () => {
  const entry = fileURLToPath(new URL("corpus.ts", import.meta.url));
  const [{ output }]: any = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, lib: { entry, name: "corpus", formats: ["iife"] } },
  });
  const { page } = await openPage("about:blank");
  await page.addScriptTag({ content: output[0].code });
  expect(digestsOf(await page.evaluate("corpus.transcripts()"))).toEqual(digestsOf(inNode));
});

test.each([
  ["rays", ["true", "false", "null", '"x"']],
  ["degenerate rays", ["true", "false", "null", '"x"']],
  ["rays at the limit", ["true", "false", "null", '"x"']],
  ["beams", ["true", "false"]],
  ["outlines", ["true", "false", '"column"']],
  ["propagation", ['"strength"']],
  ["paths", ["null", "},{"]],
  ["partial sets", ["Blocked", "Unreachable", "AtLeast", "Incomplete"]],
])("the class of %s has each kind of answer", (name, kinds) => {
  expect(kinds.filter((kind) => inNode[name].split(kind).length <= 5)).toEqual([]);
});

test("where an undisclosed occluder changes the truth, a partial set refuses or says what holds in both worlds", () => {
  const outcomes = new Set();
  for (const { partial, worlds } of answersTo("an undisclosed occluder")) {
    for (const [query, { kind, bound }] of Object.entries(partial)) {
      const truths = worlds.map((world) => world[query]);
      if (kind === "AtLeast") expect(Math.min(...truths)).toBeGreaterThanOrEqual(bound);
      else if (kind !== "Incomplete") expect(truths).toEqual([false, false]);
      if (truths[0] !== truths[1]) outcomes.add(`${query} ${kind}`);
    }
  }
  const refusals = ["sight", "path", "light", "sound"].map((query) => `${query} Incomplete`);
  expect(outcomes).toEqual(new Set([...refusals, "light AtLeast", "sound AtLeast"]));
});
