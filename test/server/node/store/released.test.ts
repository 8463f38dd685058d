// test/fixtures/stores has a folder for each format that has been released. None is ever changed or removed.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { endianness } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { FORMAT } from "../../../../server/node/store/store.ts";
import { observe, playCampaign } from "../../../support/play/campaign.ts";
import { run, scratchFolder, start } from "../../../support/program.ts";
import { entriesIn, readStore } from "./reading.ts";
import { storedShapes } from "./shapes.ts";

const STORES = "test/fixtures/stores";

test.runIf(process.env.KEYHOLE_WRITE_STORE)("writes this format's store", async () => {
  const [data, folder] = [scratchFolder(), join(STORES, `${FORMAT}`)];
  const server = await start("serve", "--data", data, "--backup-every", "0");
  const credentials = await playCampaign(server, "usher");
  const seen = await observe(server, credentials);
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  expect(run("backup", "--data", data, "--backups", join(folder, "backups")).status).toBe(0);
  rmSync(join(folder, "backups/turn.lock"));
  cpSync(join(data, "pictures"), join(folder, "pictures"), { recursive: true });
  writeFileSync(join(folder, "keyhole.mdb.gz"), gzipSync(readFileSync(join(data, "keyhole.mdb"))));
  writeFileSync(join(folder, "expected.json"), `${JSON.stringify({ credentials, seen }, null, 2)}\n`);
  writeFileSync(join(folder, "shapes.txt"), storedShapes());
});

const contentsOf = async (data) => ({
  logs: await entriesIn(data, "usher"),
  world: await readStore(data, (store) => store.table("worlds").get("usher")),
});

// lmdb's file has the byte order and word size of the machine that wrote it.
describe.runIf(endianness() === "LE" && process.arch.endsWith("64"))("a released store", () => {
  test("opens and holds all that it held, and its backup restores to the same", async () => {
    expect(readdirSync(STORES)).toContain(`${FORMAT}`);
    for (const folder of readdirSync(STORES).map((format) => join(STORES, format))) {
      const { credentials, seen } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
      expect(seen).toMatchObject({ picture: "green", contests: [{ kind: "ClosedContest" }, { kind: "OpenContest" }] });
      const [data, restored] = [scratchFolder(), scratchFolder()];
      cpSync(join(folder, "pictures"), join(data, "pictures"), { recursive: true });
      writeFileSync(join(data, "keyhole.mdb"), gunzipSync(readFileSync(join(folder, "keyhole.mdb.gz"))));

      expect(run("restore", "--data", restored, "--backups", join(folder, "backups")).stderr).toBe("");
      expect(await contentsOf(restored)).toEqual(await contentsOf(data));
      const [picture] = readdirSync(join(data, "pictures/usher")).map((name) => join("pictures/usher", name));
      expect(readFileSync(join(restored, picture))).toEqual(readFileSync(join(data, picture)));

      expect(await observe(await start("serve", "--data", data), credentials)).toMatchObject(seen);
      expect(await readStore(data, (store) => store.table("about").get("format"))).toBe(FORMAT);
    }
  });
});

test("no stored shape has changed without a new format (see docs/internals/data.md)", () => {
  const shapes = storedShapes();
  // MessagePack would give these back as something else.
  expect(shapes).not.toMatch(/:.*\b((Readonly)?(Map|Set)|function|any)\b/);
  expect(shapes).toBe(readFileSync(join(STORES, `${FORMAT}`, "shapes.txt"), "utf8"));
});
