import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { moduleZip } from "../../server/node/network/module-package.ts";
import { packageFrom } from "../stand-in/server/packages.ts";
import { scratchFolder } from "../support/program.ts";

test("a release is a manifest with its links, and a zip that installs with the same manifest", () => {
  const out = scratchFolder();
  const urls = ["https://example.org/1/", "https://example.org/latest"];
  expect(spawnSync(process.execPath, ["--import", "tsx", "scripts/release.ts", ...urls, "--out", out]).status).toBe(0);
  const manifest = JSON.parse(readFileSync(join(out, "module.json"), "utf8"));
  expect(manifest).toMatchObject({
    version: packageJson.version,
    manifest: "https://example.org/latest/module.json",
    download: "https://example.org/1/module.zip",
  });
  expect(packageFrom(unzipSync(readFileSync(join(out, "module.zip"))), 13).manifest).toEqual(manifest);
});

test("the zip has all of dist/module, whether or not the manifest names it, and nothing else of dist", () => {
  const dist = scratchFolder();
  const paths = ["module.json", "module/art/cellar map.webp", "module/packs/house/CURRENT"];
  for (const path of [...paths, "server/keyhole.js"]) {
    mkdirSync(dirname(join(dist, path)), { recursive: true });
    writeFileSync(join(dist, path), "{}");
  }
  expect(Object.keys(unzipSync(moduleZip(dist, "http://keyhole.test")))).toEqual(paths);
});
