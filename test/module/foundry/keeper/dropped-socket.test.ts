// Foundry's socket drops, and comes back with no reload. Whatever was on its way is lost.
import { expect, test } from "vitest";
import { bringTo } from "../../../support/browser/cuts.ts";
import { dropAt } from "../../../support/browser/drops.ts";
import { secretsIn, startTable } from "../../../support/browser/foundry.ts";
import { ALICE, id } from "../../../support/play/house.ts";

const start = () => startTable({ generation: 14 });

test.each([
  ["Scene", false],
  ["Wall", false],
  ["Actor", true],
])("a transfer that is cut at a write of a %s fails, and is finished later", async (type, isLost) => {
  const table = await start();
  const { keeper, foundry } = table;
  for (const [button, end] of [
    ["Protect", "protected"],
    ["Release", "open"],
  ]) {
    const dropped = dropAt(table, type, isLost);
    await keeper.press(button);
    await keeper.answer("yes");
    await dropped;
    await keeper.row().getByText("was interrupted").waitFor();
    await keeper.restoreSocket();
    await bringTo(keeper, end);
    if (end === "protected") expect(secretsIn(foundry.world)).toEqual([]);
  }
  table.expectOriginal();
  expect(await keeper.notices("warn")).toEqual([]);
  expect(await keeper.tokens()).toHaveLength(4);
});

test("the keeper reads afresh what was missed, also when a read is lost, and players report again", async () => {
  const table = await start();
  const { keeper } = table;
  await keeper.protect();
  const alice = await table.join(ALICE);
  await alice.isConnected();
  const draw = () =>
    alice.page.evaluate(async () => {
      await game.scenes.active.createEmbeddedDocuments("Drawing", [{ author: game.userId }]);
    });
  // The keeper's browser reads the scene after a player's write.
  await keeper.page.evaluate(() => {
    const send = Reflect.get(WebSocket.prototype, "send");
    WebSocket.prototype.send = function (data) {
      if (window.hasLostRead || typeof data !== "string" || !data.includes('"action":"get"')) send.call(this, data);
      else window.hasLostRead = true;
    };
  });
  await draw();
  await keeper.page.waitForFunction(() => window.hasLostRead, null, { polling: 50 });
  const drawings = async () => (await keeper.shown()).scenes[0].drawings.length;
  for (const count of [3, 4]) {
    await keeper.dropSocket();
    await draw();
    await keeper.restoreSocket();
    await expect.poll(drawings).toBe(count);
  }

  const reports = () => keeper.frames.filter((frame) => String(frame).includes('"type":"report"')).length;
  for (const client of [alice, keeper]) {
    await client.dropSocket();
    const before = reports();
    await client.restoreSocket();
    await expect.poll(reports).toBeGreaterThan(before);
  }
});

test("a player who missed a Protect or a Release gets the scene as it now is", async () => {
  const table = await start();
  const alice = await table.join(ALICE);
  const secrets = () => alice.shown().then(secretsIn, () => null);
  for (const [transfer, expected] of [
    [table.keeper.protect, []],
    [table.keeper.release, secretsIn(table.original)],
  ]) {
    await alice.dropSocket();
    await transfer();
    await Promise.all([alice.page.waitForEvent("load"), alice.restoreSocket().catch(() => undefined)]);
    await alice.page.evaluate(() => standIn.ready);
    await expect.poll(secrets).toEqual(expected);
  }
});

test("the tracker goes on after the answer to one of its writes is lost", async () => {
  const table = await start();
  const { keeper, foundry } = table;
  await keeper.protect();
  await keeper.startFight([id("AdaToken"), id("ghoulToken")]);
  const rows = () => foundry.world.combats[0].combatants.length;
  await expect.poll(() => foundry.world.combats[0].combatants[0].initiative).toBe(1);
  const dropped = dropAt(table, "Combatant");
  await keeper.open();
  await keeper.panel.getByRole("button", { name: "Show", exact: true }).click();
  await dropped;
  await keeper.restoreSocket();
  await expect.poll(rows).toBe(2);
  await expect.poll(() => keeper.page.evaluate(() => game.combats.contents[0].combatants.size)).toBe(2);
  await keeper.page.evaluate(() => game.scenes.active.tokens.get("ghoulToken000000").delete().then(Boolean));
  await expect.poll(rows).toBe(1);
});
