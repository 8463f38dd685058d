// Ordinary accidents, each of which could lose or show something if it were not seen to.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { contentOf, secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, house, HOUSE, id, KEEPER, token } from "../../../../support/play/house.ts";
import { scratchFolder } from "../../../../support/program.ts";
import { appears } from "../../../../support/waiting.ts";

const updateScene = (tab, changes) => tab.update(`Scene.${HOUSE}`, changes);
const namesIn = ({ actors }) => actors.map(({ name }) => name).sort();

/** Makes this tab's reads of Foundry's database wait until it is told to go on. */
const holdReads = (tab) =>
  tab.page.addInitScript(() => {
    const held = new Promise((resolve) => (globalThis.goOn = resolve));
    const send = Reflect.get(WebSocket.prototype, "send");
    WebSocket.prototype.send = function (data) {
      if (typeof data === "string" && data.includes('"action":"get"')) void held.then(() => send.call(this, data));
      else send.call(this, data);
    };
  });

test("a scene is neither green nor editable before it is shown, and its public fields can always be edited", async () => {
  const table = await startTable();
  const { keeper } = table;
  await keeper.protect();
  await holdReads(keeper);
  await keeper.reload();
  await keeper.open();
  await keeper.row().getByText("Looking at what Foundry holds").waitFor();
  await expect(updateScene(keeper, { "environment.darknessLevel": 1 })).rejects.toThrow("cannot be changed just now");
  await updateScene(keeper, { name: "The old house" });
  await keeper.page.evaluate(() => goOn());
  await keeper.isProtected();
  await keeper.release();
  table.original.scenes[0].name = "The old house";
  table.expectOriginal();
});

test("a scene with a combat is refused before anything moves", async () => {
  const world = house(14);
  const table = await startTable({
    generation: 14,
    world: { ...world, combats: [{ _id: id("fight"), scene: HOUSE, combatants: [] }] },
  });
  await table.keeper.press("Protect");
  await table.keeper.page.getByText("End this scene’s combat first.").waitFor();
  table.expectOriginal();
});

test.each([
  ["the copy cannot be uploaded", ({ type }) => type === "File", {}, "The encrypted copy could not be written"],
  [
    "a wall is past the limit",
    () => false,
    { walls: [{ _id: id("far"), c: [0, 0, 9e5, 0] }] },
    "beyond the limit of 524288 px",
  ],
])("when %s, Protect says so and leaves the scene as it was", async (_, isRefused, fields, message) => {
  const world = house(13);
  Object.assign(world.scenes[0], fields);
  const table = await startTable({ world });
  table.foundry.onWrite((request) => {
    if (isRefused(request)) throw new Error("refused");
  });
  await table.keeper.press("Protect");
  await table.keeper.answer("yes");
  await table.keeper.page.getByText(message).waitFor();
  await table.keeper.isReleased();
  table.expectOriginal();
  table.keeper.errors.length = 0;
});

test("a Release that is confirmed after another tab's does nothing", async () => {
  const table = await startTable();
  const [first, second] = [table.keeper, await table.join(KEEPER)];
  await first.protect();
  await second.press("Release");
  await first.release();
  await updateScene(first, { thumb: "new.webp" });
  const edited = contentOf(table.foundry.world);
  await second.answer("yes");
  await second.page.getByText("changed hands meanwhile").waitFor();
  expect(contentOf(table.foundry.world)).toEqual(edited);
});

test("leaving a deleted scene out gives its NPCs back", async () => {
  const table = await startTable();
  await table.keeper.protect();
  await table.alterWorld((world) => world.scenes.pop());
  await table.keeper.press("Leave it out");
  await appears(table.keeper.page.locator("dialog[open]").getByText("every player’s browser holds them"));
  await table.keeper.answer("yes");
  await expect.poll(() => contentOf(table.foundry.world).actors).toEqual(table.original.actors);
});

test("a vault that has been set back does not overwrite the newer copy, which can be recovered", async () => {
  const table = await startTable();
  const { keeper, foundry } = table;
  await keeper.protect();
  const older = scratchFolder();
  cpSync(table.data, older, { recursive: true });
  await keeper.page.evaluate(
    (sceneId) =>
      game.scenes
        .get(sceneId)
        .createEmbeddedDocuments("Token", [{ name: "Rat", x: 0, y: 0, actorId: "ratActor00000000" }])
        .then(() => null),
    HOUSE,
  );
  await expect.poll(() => namesIn(foundry.world)).toEqual(["Ada", "Bram"]);
  await keeper.isProtected();

  await table.restartServer(older);
  await keeper.row().getByText("is newer than the vault").waitFor();
  await keeper.press("Use the vault’s");
  await appears(keeper.page.locator("dialog[open]").getByText("Token “Rat”: only in the copy"));
  await keeper.photograph("use-the-vaults");
  await keeper.answer("no");
  await keeper.press("Recover from the copy");
  await keeper.answer("yes");
  await keeper.press("Use Foundry’s");
  await appears(keeper.page.locator("dialog[open]").getByText("Token “Rat”: only in Foundry"));
  await keeper.answer("yes");
  await keeper.isReleased();
  expect([contentOf(foundry.world).actors, foundry.world.scenes[0].tokens.length]).toEqual([table.original.actors, 5]);
});

test("an NPC that a backup has put back into Foundry turns the light red until it is moved again", async () => {
  const table = await startTable();
  await table.keeper.protect();
  await table.alterWorld((world) => world.actors.push(house(13).actors[2]));
  await table.keeper.open();
  await appears(table.keeper.row().getByText("Move them to the vault"));
  expect(await table.keeper.row().locator(".keyhole-light").getAttribute("data-tone")).toBe("red");
  await table.keeper.press("Move them to the vault");
  await table.keeper.isProtected();
  expect(secretsIn(table.foundry.world)).toEqual([]);
});

test("the vault's version does not take on what only the backup has", async () => {
  const table = await startTable();
  const { keeper, foundry } = table;
  const backup = foundry.backup();
  await keeper.page.evaluate(() => game.scenes.active.tiles.contents[0].delete().then(() => null));
  const withoutTile = contentOf(foundry.world);
  await keeper.protect();
  await foundry.restore(backup);
  await keeper.reload();
  await keeper.press("Use the vault’s");
  await expect.poll(() => keeper.page.locator("dialog[open] li").allTextContents()).toEqual(["Tile: only in Foundry"]);
  await keeper.answer("yes");
  await keeper.release();
  expect(contentOf(foundry.world)).toEqual(withoutTile);
});

test("a Protect that is cut at once remembers its exemptions, and can be called off without the server", async () => {
  const table = await startTable();
  const { keeper, foundry } = table;
  const stop = foundry.onWrite(async (_, stage) => {
    if (stage === "after") await table.server.stop("SIGKILL");
  });
  await keeper.press("Protect");
  await keeper.page.getByLabel("SECRET ghost").uncheck();
  await keeper.answer("yes");
  await keeper.press("Recover from the copy");
  stop();
  await keeper.answer("yes");
  await keeper.isReleased();
  table.expectOriginal();

  await table.restartServer();
  await keeper.press("Finish protecting");
  await keeper.isProtected();
  expect(namesIn(foundry.world)).toEqual(["Ada", "Bram", "SECRET ghost", "common rat"]);
});

test("the thumbnail's file, whose name players can work out, is blank until the release", async () => {
  const table = await startTable();
  const { foundry } = table;
  const folder = `worlds/${foundry.world.id}/assets/scenes`;
  const path = `${folder}/${HOUSE}-thumb.webp`;
  foundry.world.directories.push(folder);
  foundry.world.files[path] = Buffer.from("SECRET floor plan");
  // A file that cannot be read just now is not one that is absent.
  await table.keeper.page.route("**/*-thumb.webp*", (route) => route.fulfill({ status: 502 }));
  await table.keeper.press("Protect");
  await table.keeper.answer("yes");
  await appears(table.keeper.page.getByText("could not be read"));
  await table.keeper.isReleased();
  await table.keeper.page.unrouteAll();
  table.keeper.errors.length = 0;

  await table.keeper.protect();
  expect(await (await fetch(`${foundry.localUrl}/${path}`)).text()).toMatch(/^RIFF/);
  await table.keeper.release();
  expect(foundry.world.files[path].toString()).toBe("SECRET floor plan");
  table.expectOriginal();
});

test("a character that is given to a player after Protect comes out of the vault, and can be played", async () => {
  const world = house(13);
  world.actors[0].ownership = { default: 0 };
  world.scenes[0].tokens = [token("Ada", 400, 200)];
  const table = await startTable({ world });
  await table.keeper.protect();
  const alice = await table.join(ALICE, { canvas: true });
  expect(namesIn(table.foundry.world)).not.toContain("Ada");
  await table.keeper.update(`Actor.${id("AdaActor")}`, { [`ownership.${ALICE}`]: 3 });
  await expect
    .poll(async () => (await alice.drag([450, 250], [350, 250]), table.keeper.tokens()))
    .toEqual(["Ada 350,250"]);
});

test("a player cannot hide a write from the keeper by passing it off as a transfer", async () => {
  const table = await startTable();
  const alice = await table.join(ALICE);
  await alice.page.evaluate(
    (actor) =>
      game.actors
        .get(actor)
        .update({ name: "Cheat" }, { keyholeTransfer: true })
        .then(() => null),
    id("AdaActor"),
  );
  await expect.poll(async () => namesIn(await table.keeper.shown())).toContain("Cheat");
});
