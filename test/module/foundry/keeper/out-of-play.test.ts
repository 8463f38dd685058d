// What a player has while a protected scene is not being played.
import { expect, test } from "vitest";
import { startTable } from "../../../support/browser/foundry.ts";
import { ALICE, house, HOUSE, id, inHouse, KEEPER, token } from "../../../support/play/house.ts";

test("a player waits for the keeper, respects the pause, and keeps the last view while reconnecting", async () => {
  const table = await startTable();
  await table.keeper.protect();
  await table.keeper.close();
  const alice = await table.join(ALICE, { canvas: true });
  const banner = alice.page.locator(".keyhole-banner");
  await banner.getByText("Waiting for the keeper").waitFor();
  expect(await alice.tokens()).toEqual([]);
  await alice.photograph("waiting");

  const keeper = await table.join(KEEPER);
  await expect.poll(alice.tokens).toHaveLength(2);
  await banner.waitFor({ state: "detached" });

  // Only this player's own page believes that the game goes on.
  await keeper.page.evaluate(() => game.togglePause(true, { broadcast: true }));
  await alice.page.waitForFunction(() => game.paused);
  await keeper.isConnected();
  await alice.page.evaluate(() => game.togglePause(false));
  await alice.drag([450, 250], [350, 250]);
  await expect.poll(() => alice.notices("warning")).toEqual(["The game is paused."]);
  await keeper.page.evaluate(() => game.togglePause(false, { broadcast: true }));

  await table.server.stop("SIGKILL");
  await banner.getByText("Reconnecting").waitFor();
  expect(await alice.tokens()).toEqual(["Ada 450,250", "Bram 150,450"]);
  await table.restartServer();
  await banner.waitFor({ state: "detached" });
  await expect.poll(async () => (await alice.drag([450, 250], [350, 250]), alice.tokens())).toContain("Ada 350,250");
});

test("a scene that is not active shows its players nothing, and an unprotected one is played as without the module", async () => {
  const world = house(13);
  world.scenes.push({
    ...world.scenes[0],
    _id: id("yard"),
    name: "The yard",
    active: false,
    tokens: [token("Ada", 100, 100)],
  });
  const { keeper, foundry, join } = await startTable({ world });
  await keeper.protect();
  const alice = await join(ALICE, { canvas: true });
  await expect.poll(alice.tokens).toHaveLength(2);
  await keeper.update(`Scene.${id("yard")}`, { active: true });
  await expect.poll(alice.tokens).toEqual([]);
  await alice.page.waitForFunction((yard) => canvas.ready && canvas.scene.id === yard, id("yard"));
  await alice.drag([150, 150], [550, 250]);
  await alice.click(600, 250);
  const yard = () => foundry.world.scenes[1];
  await expect
    .poll(() => [yard().tokens[0].x, yard().walls.find(({ _id }) => _id === id("door")).ds])
    .toEqual([500, 1]);
  expect((await keeper.received()).includes('"cursor":')).toBe(true);

  // The keeper tries Ada's token in the cellar, while a player looks at the house against Foundry's wishes.
  await keeper.update(inHouse("Token", "AdaToken"), { x: 900 });
  await alice.page.evaluate((sceneId) => game.scenes.get(sceneId).view().then(Boolean), HOUSE);
  await keeper.isRedrawn();
  await keeper.panel.getByText("Saving…").waitFor({ state: "detached" });
  await alice.isConnected();
  await expect.poll(async () => Math.max(...(await alice.colourAt(350, 150)))).toBeGreaterThan(20);
  expect([await alice.tokens(), Math.max(...(await alice.colourAt(950, 250))) < 20]).toEqual([[], true]);
});
