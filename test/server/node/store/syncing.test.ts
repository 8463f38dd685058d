// A name is on the disk only once its folder has been synced. A power cut before that takes the file with it.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { noteBackups } from "../../../../server/node/maintenance/data-paths.ts";
import { Backups } from "../../../../server/node/store/backups.ts";
import { writeIfRoom } from "../../../../server/node/store/folder.ts";
import { restoreStore } from "../../../../server/node/store/restore.ts";
import { RevocationFile } from "../../../../server/node/store/revocations.ts";
import { Store } from "../../../../server/node/store/store.ts";
import { mediaIn } from "../../../support/media.ts";
import { scratchFolder } from "../../../support/program.ts";

/** What each folder held when it was last synced, by its inode. */
const synced = vi.hoisted(() => new Map());

vi.mock("node:fs", async (original) => {
  const real: any = await original();
  const fsyncSync = (file) => {
    const stats = real.fstatSync(file);
    if (stats.isDirectory()) synced.set(stats.ino, real.readdirSync(`/proc/self/fd/${file}`));
    real.fsyncSync(file);
  };
  return { ...real, fsyncSync };
});

/** The paths that a power cut could take. Locks are made again. */
const unsyncedIn = (root) =>
  fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter(
      ({ parentPath, name }) => !name.endsWith("lock") && !synced.get(fs.statSync(parentPath).ino)?.includes(name),
    )
    .map(({ parentPath, name }) => join(parentPath, name));

test.runIf(process.platform === "linux").each([
  ["a new store", (root) => Store.open(join(root, "new/data")).close()],
  ["a backup's part or a checkpoint", (root) => writeIfRoom(join(root, "backups/parts/a"), Buffer.from("a"))],
  ["an upload", (root) => mediaIn(join(root, "sounds/usher")).uploads.addSound("usher", Buffer.alloc(4))],
  ["a revocation", (root) => new RevocationFile(root).add(["a"])],
  [
    "the note of where backups go",
    (root) => noteBackups({ data: root, backups: join(root, "far") }, (problem) => expect.fail(problem)),
  ],
  [
    "a restored store, and the one that it replaces",
    (root) => {
      fs.writeFileSync(join(root, "keyhole.mdb"), "");
      restoreStore(root, { store: null, tables: [] }, new Backups(root), [], join(root, "replaced/now"));
    },
  ],
])("%s would outlast a power cut", async (_, write) => {
  const root = scratchFolder();
  synced.clear();
  await Promise.resolve(write(root));
  expect(fs.readdirSync(root)).not.toEqual([]);
  expect(unsyncedIn(root)).toEqual([]);
});
