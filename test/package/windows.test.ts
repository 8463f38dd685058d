// What Windows asks of the server, as far as another system can show it.
import { existsSync, readdirSync, readlinkSync, realpathSync, renameSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { quoted } from "../../server/basics/refusal.ts";
import { Store } from "../../server/node/store/store.ts";
import { mediaIn } from "../support/media.ts";
import { plain } from "../support/pictures.ts";
import { scratchFolder } from "../support/program.ts";

vi.mock("node:fs/promises", async (original) => {
  const fs = await original<any>();
  return { ...fs, appendFile: vi.fn(fs.appendFile) };
});
vi.mock("node:fs", async (original) => {
  const fs = await original<any>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

const OPEN_FILES = "/proc/self/fd";
const openIn = (folder) =>
  readdirSync(OPEN_FILES)
    .flatMap((file) => (existsSync(join(OPEN_FILES, file)) ? readlinkSync(join(OPEN_FILES, file)) : []))
    .filter((path) => path.startsWith(realpathSync(folder)));

test("a path is quoted as it would be typed, and text stays on one line", () => {
  for (const path of ["C:\\Users\\Zoë\\new data", "\\\\nas\\keyhole\\"]) expect(quoted(path)).toBe(`"${path}"`);
  expect(quoted('a "b"\nc\u202e')).toBe('"a \\"b\\"\\nc\\u202e"');
});

test.runIf(existsSync(OPEN_FILES))("a picture is not kept open once it has been read", async () => {
  const { uploads, pictures } = mediaIn();
  const { digest } = await uploads.addPicture("usher", await plain("green"));
  await pictures.readPart(digest, { left: 0, top: 0, width: 2, height: 2 }, { width: 2, height: 2 });
  expect(openIn(pictures.folder)).toEqual([]);
});

// Windows cannot move a file that is open.
test.runIf(existsSync(OPEN_FILES)).each([false, true])(
  "a store lets go of its files as soon as it is closed (read only: %s)",
  async (readOnly) => {
    const folder = scratchFolder();
    await Store.open(folder).close();
    const opened = () => openIn(folder).filter((path) => path.includes(".mdb"));
    const store = Store.open(folder, readOnly);
    store.keysOf("worlds");
    expect(opened()).not.toEqual([]);
    void store.close();
    expect(opened()).toEqual([]);
  },
);

test.each([
  ["picture", "addPicture", () => plain("green")],
  ["sound", "addSound", () => Buffer.alloc(64)],
])("a %s that has been stored meanwhile, and cannot be replaced, counts as stored", async (_kind, add, bytes) => {
  const { uploads } = mediaIn();
  let first;
  vi.mocked(appendFile).mockImplementationOnce(async () => {
    first = await uploads[add]("usher", await bytes());
    vi.mocked(renameSync).mockImplementationOnce(() => {
      throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
    });
  });
  expect(await uploads[add]("usher", await bytes())).toEqual(first);
});
