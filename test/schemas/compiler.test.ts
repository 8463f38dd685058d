import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findCompiler } from "../../scripts/wire/compiler.ts";
import { generateWire } from "../../scripts/wire/generate.ts";
import { scratchFolder } from "../support/program.ts";

function copyOfSchemas() {
  const folder = scratchFolder();
  cpSync("schemas", folder, { recursive: true, filter: (path) => path === "schemas" || path.endsWith(".fbs") });
  return folder;
}

test("the schemas compile from nothing", async () => {
  const folder = copyOfSchemas();
  await generateWire(folder);
  expect(existsSync(join(folder, "generated", "wire", "snapshot.ts"))).toBe(true);
});

test("a bad schema fails with flatc's own words", async () => {
  const folder = copyOfSchemas();
  appendFileSync(join(folder, "common.fbs"), "table Broken { field: NoSuchType; }");
  await expect(generateWire(folder)).rejects.toMatchObject({
    name: "SchemaInvalid",
    message: expect.stringContaining("NoSuchType"),
  });
});

test("a compiler of another version than the runtime is refused, with both versions", async () => {
  await expect(findCompiler("2.0.8", undefined)).rejects.toMatchObject({
    name: "FlatcMismatch",
    message: expect.stringMatching(/is flatc 25\.9\.23, but the flatbuffers runtime needs flatc 2\.0\.8/),
  });
});

test.each([
  ["nothing", "no-such-flatc", /^FlatcMissing: FLATC names "no-such-flatc"[^\n]+\n$/],
  ["another program", process.execPath, /^FlatcMismatch: FLATC .+ is not flatc[^\n]+\n$/],
])("the build fails in one line when FLATC names %s", (_, FLATC, message) => {
  const build = spawnSync(process.execPath, ["--import", "tsx", "scripts/wire/main.ts"], {
    encoding: "utf8",
    env: { ...process.env, FLATC },
  });
  expect(build).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
