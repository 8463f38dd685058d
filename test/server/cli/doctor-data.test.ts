import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, symlinkSync, writeFileSync } from "node:fs";
import { endianness } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { checkData } from "../../../server/cli/doctor/data.ts";
import { DataLock } from "../../../server/node/store/locks.ts";
import { scratchFile, scratchFolder } from "../../support/program.ts";

vi.mock("node:fs", async (original) => ({ ...(await original<any>()), statfsSync: vi.fn() }));
// The integrity check runs in a built program.
vi.mock("node:child_process", async (original) => {
  const real = await original<any>();
  const spawnSync = (node, [, ...args], options) =>
    real.spawnSync(node, ["dist/server/maintenance.js", ...args], options);
  return { ...real, spawnSync };
});

const withFree = (mib) => vi.mocked(statfsSync).mockReturnValue({ bavail: mib, bsize: 2 ** 20 } as any);
beforeEach(() => void withFree(512));

const problemsOf = (options, isRunning = false) =>
  [...checkData(options, isRunning)].flatMap(({ seen, fix }) => (fix ? `${seen}. ${fix}` : []));
const only = (words) => [expect.stringMatching(words)];

test("a folder that does not exist yet is well, and is not made", () => {
  const folder = scratchFolder();
  expect(problemsOf({ data: join(folder, "new/data") })).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test("a folder that cannot be written", () => {
  const file = scratchFile("file", "");
  expect(problemsOf({ data: join(file, "data") })).toEqual(only(/data folder .* cannot be written.* --data/));
  expect(problemsOf({ data: scratchFolder(), backups: file })).toEqual(only(/backup folder .* cannot be written/));
});

test("a new data folder beside old backups, which serve refuses", () => {
  const options = { data: scratchFolder(), backups: scratchFolder() };
  cpSync("test/fixtures/stores/1/backups", options.backups, { recursive: true });
  expect(problemsOf(options)).toEqual(only(/has backups, so Keyhole will not start.*"keyhole restore"/));
});

test("a disk that is nearly full", () => {
  withFree(511);
  expect(problemsOf({ data: scratchFolder() })).toEqual(only(/nearly full, with 511 MiB free\. Make room/));
});

test("data or backups inside Foundry's Data folder, also by way of a link, but not beside it", () => {
  const root = scratchFolder();
  for (const name of ["worlds", "systems", "modules"]) mkdirSync(join(root, "Data", name), { recursive: true });
  const link = join(root, "link");
  symlinkSync(join(root, "Data/worlds"), link, "junction");
  for (const data of [join(root, "Data/keyhole"), join(link, "usher/keyhole")])
    expect(problemsOf({ data })).toEqual(only(/data folder .* players can fetch.* --data/));
  const data = join(root, "keyhole");
  expect(problemsOf({ data, backups: join(root, "Data/b") })).toEqual(only(/backup folder .* players can fetch/));
  expect(problemsOf({ data })).toEqual([]);
});

test("data in a synced folder, where backups may be", () => {
  const root = scratchFolder();
  mkdirSync(join(root, "Shared/.stfolder"), { recursive: true });
  for (const name of ["OneDrive - Miskatonic", "Dropbox", "My Drive", "Library/Mobile Documents", "Shared"])
    expect(problemsOf({ data: join(root, name, "games/keyhole") })).toEqual(only(/synced to the cloud/));
  expect(problemsOf({ data: join(root, "Dropboxes"), backups: join(root, "Dropbox") })).toEqual([]);
});

test("a folder that is not the running Keyhole's, or is that of one on another port", () => {
  const data = scratchFolder();
  expect(problemsOf({ data }, true)).toEqual(only(/keeps its data somewhere other than/));
  const lock = new DataLock(data);
  expect([problemsOf({ data }, true), problemsOf({ data }, false)]).toEqual([[], only(/is not on this port/)]);
  lock.release();
});

describe.runIf(endianness() === "LE")("a store with a world", () => {
  function played() {
    const data = scratchFolder();
    cpSync("test/fixtures/stores/1", data, { recursive: true });
    const store = gunzipSync(readFileSync(join(data, "keyhole.mdb.gz")));
    writeFileSync(join(data, "keyhole.mdb"), store);
    return { data, store };
  }

  test("needs a backup, and a sound one", () => {
    const { data } = played();
    expect(problemsOf({ data })).toEqual([]);
    const parts = join(data, "backups/parts");
    writeFileSync(join(parts, readdirSync(parts)[0]), "spoilt");
    expect(problemsOf({ data })).toEqual(only(/number 1, is damaged\. Run "keyhole backup"/));
    rmSync(join(data, "backups"), { recursive: true });
    expect(problemsOf({ data })).toEqual(only(/no backup .* Run "keyhole backup"/));
  });

  test("has its backups looked for where the server last put them", () => {
    const [{ data }, elsewhere] = [played(), scratchFolder()];
    cpSync(join(data, "backups"), elsewhere, { recursive: true });
    rmSync(join(data, "backups"), { recursive: true });
    writeFileSync(join(data, "backups-folder.txt"), `${elsewhere}\n`);
    expect(problemsOf({ data })).toEqual([]);
    expect(problemsOf({ data, backups: join(data, "backups") })).toEqual(only(/no backup/));
  });

  test("may be damaged, in that world or as a whole", () => {
    const { data, store } = played();
    const changed = store.toString("latin1").replace("In conflict", "IN conflict");
    writeFileSync(join(data, "keyhole.mdb"), changed, "latin1");
    expect(problemsOf({ data })).toEqual(only(/world "usher" is damaged.*"keyhole restore"/));
    writeFileSync(join(data, "keyhole.mdb"), "");
    expect(problemsOf({ data })).toEqual(only(/data is damaged.*"keyhole restore"/));
  });
});
