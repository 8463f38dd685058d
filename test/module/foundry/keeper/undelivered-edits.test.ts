// A keeper's edits that do not reach the vault at the first try.
import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { startTable } from "../../../support/browser/foundry.ts";
import { HOUSE, id, inHouse, KEEPER } from "../../../support/play/house.ts";
import { appears } from "../../../support/waiting.ts";

const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

async function protectedTable() {
  const table = await startTable();
  await table.keeper.protect();
  return table;
}

async function released({ foundry }, keeper) {
  await keeper.isConnected();
  await keeper.release();
  return foundry.world.scenes[0];
}

test.skipIf(!hasPrlimit)("an edit that meets a full disk is kept, and saved once there is room", async () => {
  const table = await protectedTable();
  const { keeper, server } = table;
  const limitTo = (bytes) => execFileSync("prlimit", ["--pid", `${server.pid}`, `--fsize=${bytes}:`]);
  server.signal("SIGSTOP");
  limitTo(0);
  await keeper.update(inHouse("Note", "note"), { x: 1 });
  server.signal("SIGCONT");
  await appears(keeper.panel.getByText("One edit is not saved yet"));
  await keeper.photograph("edit-waiting");
  limitTo("unlimited");
  expect((await released(table, keeper)).notes[0].x).toBe(1);
});

test("an edit whose link is closed for another, as by pairing again, is sent on the next", async () => {
  const table = await protectedTable();
  const { keeper, foundry, server } = table;
  const paired = await keeper.page.evaluate(() => game.settings.get("keyhole", "server"));
  const turnTo = (to) => keeper.page.evaluate((each) => game.settings.set("keyhole", "server", each).then(Boolean), to);
  server.signal("SIGSTOP");
  await keeper.update(inHouse("Note", "note"), { x: 1 });
  await turnTo({ ...paired, address: `${foundry.localUrl}/nothing` });
  await appears(keeper.panel.getByText("One edit is not saved yet"));
  await table.restartServer();
  await turnTo(paired);
  expect((await released(table, keeper)).notes[0].x).toBe(1);
});

test("two tabs that are closed on their edits lose neither", async () => {
  const table = await protectedTable();
  const second = await table.join(KEEPER);
  await second.isConnected();
  await second.page.waitForFunction((uuid) => fromUuidSync(uuid), inHouse("Tile", "rug"));
  table.server.signal("SIGSTOP");
  for (const [tab, uuid] of [
    [table.keeper, inHouse("Note", "note")],
    [second, inHouse("Tile", "rug")],
  ]) {
    await tab.update(uuid, { x: 1 });
    await tab.open();
    await appears(tab.panel.getByText("Saving…"));
  }
  await Promise.all([table.keeper.close(), second.close()]);
  await table.restartServer();
  const { notes, tiles } = await released(table, await table.join(KEEPER));
  expect([notes[0].x, tiles[0].x]).toEqual([1, 1]);
});

test("an edit that never reached a lost server is shown in the next tab, and Recover has it", async () => {
  const table = await protectedTable();
  table.server.signal("SIGSTOP");
  await table.keeper.update(inHouse("Note", "note"), { x: 1 });
  await appears(table.keeper.panel.getByText("Saving…"));
  await table.keeper.close();
  await table.server.stop("SIGKILL");
  const next = await table.join(KEEPER);
  await next.open();
  await appears(next.panel.getByText("One edit is not saved yet"));
  await next.press("Recover from the copy");
  await next.answer("yes");
  await next.isReleased();
  expect(table.foundry.world.scenes[0].notes[0].x).toBe(1);
});

test("a document that is refused is undone, and the others of its write are saved", async () => {
  const table = await protectedTable();
  const { keeper } = table;
  const walls = [
    { _id: id("wall0x"), c: [0, 0, 2 ** 21, 0] },
    { _id: id("door"), ds: 2 },
  ];
  await keeper.page.evaluate(
    ([scene, updates]) => game.scenes.get(scene).updateEmbeddedDocuments("Wall", updates).then(Boolean),
    [HOUSE, walls],
  );
  await expect.poll(() => keeper.notices("error")).toEqual([expect.stringContaining("has undone it")]);
  const stored = (await released(table, keeper)).walls;
  expect(walls.map(({ _id }) => stored.find((wall) => wall._id === _id))).toMatchObject([
    { c: [0, 0, 1200, 0] },
    { ds: 2 },
  ]);
});
