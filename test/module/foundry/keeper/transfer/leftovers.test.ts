// What a scene leaves behind in Foundry and in browsers when it is protected, and what only a keeper's browser has.
import { expect, test } from "vitest";
import english from "../../../../../schemas/lang/en.json" with { type: "json" };
import { secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, BOB, id, inHouse, KEEPER, token } from "../../../../support/play/house.ts";
import { appears } from "../../../../support/waiting.ts";

const saveFog = ({ page }, picture) =>
  page.evaluate((each) => standIn.saveFog(`data:image/png;base64,${each}`), picture);

/** The stand-in's own bundle and the test's calls have no such word. */
async function secretsInMemory({ page }) {
  const session = await page.context().newCDPSession(page);
  const chunks = [];
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => chunks.push(chunk));
  await session.send("HeapProfiler.takeHeapSnapshot");
  return [...new Set(chunks.join("").match(/SECRET[ -]\w+/g))];
}

test("the keeper's saved fog moves to the vault, is not saved again, and comes back", async () => {
  const table = await startTable({ canvas: true });
  const { keeper, foundry } = table;
  const alice = await table.join(ALICE);
  await saveFog(keeper, "SECRET");
  await saveFog(alice, "hers");
  const fog = () => Object.fromEntries(foundry.world.fog.map(({ user, explored }) => [user, explored.split(",")[1]]));
  await keeper.protect();
  await saveFog(keeper, "SECRET2");
  expect(fog()).toEqual({ [ALICE]: "hers" });
  await keeper.release();
  expect(fog()).toEqual({ [ALICE]: "hers", [KEEPER]: "SECRET" });
  expect(await keeper.notices("warning")).toEqual([]);
});

test("a keeper's saved fog that Foundry holds again counts as exposed, and a player's does not", async () => {
  const table = await startTable({ canvas: true });
  const { keeper, foundry } = table;
  await saveFog(keeper, "SECRET");
  const [saved] = structuredClone(foundry.world.fog);
  await keeper.protect();
  await table.alterWorld((world) => void world.fog.push(saved, { ...saved, _id: id("alicesFog"), user: ALICE }));
  await keeper.open();
  await appears(keeper.row().getByText(english.KEYHOLE.sceneExposed_one));
});

test("a connected player's page holds nothing of a scene once it is protected, and waits for one who types", async () => {
  const table = await startTable();
  const [alice, bob] = await Promise.all([table.join(ALICE, { canvas: true }), table.join(BOB)]);
  // As any module or Foundry itself may.
  await alice.page.evaluate(() => void (window.kept = game.scenes.contents[0].toObject()));
  expect(await secretsInMemory(alice)).toContain("SECRET ghoul");
  await bob.showChat();
  await bob.page.locator("#chat-message").fill("Wait for me");
  const reloads = await table.keeper.playersReloads();
  await table.keeper.press("Protect");
  await Promise.all([alice.page.waitForEvent("load"), table.keeper.answer("yes")]);
  await bob.page.locator("#chat-message").press("Enter");
  await reloads();
  expect(table.foundry.world.messages).toMatchObject([{ content: "Wait for me" }]);
  await expect.poll(alice.tokens).toContain("Ada 450,250");
  expect(await secretsInMemory(alice)).toEqual([]);
});

test("a player's page reloads only once for a protected scene of which Foundry still stores a part", async () => {
  const table = await startTable();
  await table.keeper.protect();
  await table.alterWorld((world) => void world.scenes[0].tokens.push(token("rat", 100, 100)));
  await table.keeper.close();
  const alice = await table.join(ALICE);
  const reloads = await alice.playersReloads();
  await table.join(KEEPER);
  await reloads();
  // A listener that is added last runs after the module's own.
  const isLeaving = await alice.page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("beforeunload", () => resolve(true));
        game.socket.on("module.keyhole", ({ type }) => type === "protected" && setTimeout(resolve, 0, false));
        game.socket.emit("module.keyhole", { type: "which-protected" });
      }),
  );
  expect(isLeaving).toBe(false);
});

test("the protected scenes are announced again for a page that loads, and not for each report", async () => {
  const table = await startTable();
  await table.keeper.protect();
  const alice = await table.join(ALICE);
  await alice.isConnected();
  // She has reported at least twice by now, and the keeper's messages reach her in order.
  await table.keeper.page.evaluate(() => void game.socket.emit("module.keyhole", { type: "last" }));
  const count = (type) => alice.frames.filter((frame) => frame.includes(`"type":"${type}"`)).length;
  await expect.poll(() => count("last")).toBe(1);
  expect(count("protected")).toBe(1);
});

test("a change to a public card that is kept back is still there after a reload", async () => {
  const { keeper, foundry } = await startTable();
  await keeper.protect();
  await keeper.page.evaluate(async () => {
    const card = await ChatMessage.create({ content: "<div>Nobody yet</div>" });
    await card.update({ content: "<div>SECRET ghoul rolls 42</div>" });
    await standIn.say("Later");
  });
  await keeper.reload();
  await expect.poll(() => keeper.page.locator("#chat .chat-message").first().textContent()).toContain("rolls 42");
  expect(secretsIn(foundry.world)).toEqual([]);
  await keeper.page.evaluate(() => game.messages.contents[0].delete().then(Boolean));
  expect(foundry.world.messages).toMatchObject([{ content: "Later" }]);
});

test("a vaulted NPC's card is still in its place after a reload, until it is deleted", async () => {
  const { keeper, foundry } = await startTable();
  await keeper.protect();
  const say = (text) => keeper.page.evaluate((each) => standIn.say(each).then(Boolean), text);
  const cards = keeper.page.locator("#chat .chat-message");
  await say("Before");
  await keeper.rollSkill(inHouse("Token", "ghoulToken"), "SECRET Gnaw");
  await expect.poll(() => cards.count()).toBe(2);
  await say("After");
  const shown = [
    expect.stringContaining("Before"),
    expect.stringContaining("SECRET"),
    expect.stringContaining("After"),
  ];
  await expect.poll(() => cards.allTextContents()).toEqual(shown);

  await keeper.reload();
  await expect.poll(() => cards.allTextContents()).toEqual(shown);
  await keeper.page.evaluate(() => game.messages.contents[1].update({ flavor: "SECRET again" }).then(Boolean));
  expect(secretsIn(foundry.world)).toEqual([]);
  await keeper.page.evaluate(() => game.messages.contents[1].delete().then(Boolean));
  await keeper.rollSkill(inHouse("Token", "ghoulToken"), "Listen");
  await expect.poll(() => cards.count()).toBe(3);
  await say("Last");
  await keeper.reload();
  await keeper.showChat();
  await appears(cards.nth(3));
  expect(await cards.allTextContents()).toEqual([shown[0], shown[2], shown[1], expect.stringContaining("Last")]);
});
