// Documents that Foundry's server never sees still need what it, and their own class, would have given them.
import { expect, test } from "vitest";
import { startTable } from "../../../support/browser/foundry.ts";
import { ALICE, house, id, inHouse } from "../../../support/play/house.ts";

const wound = (tab, uuid) =>
  tab.page.evaluate(async (each) => {
    const { actor } = fromUuidSync(each);
    await actor.update({ "system.attribs.hp.value": 4 });
    await actor.items.getName("Listen").update({ name: "Hark" });
  }, uuid);
const WOUNDED = { _id: expect.any(String), system: { attribs: { hp: { value: 4 } } }, items: [{ name: "Hark" }] };

test.each([13, 14])("in v%i a dropped NPC takes edits, and a player's tokens and doors load", async (generation) => {
  const table = await startTable({ generation });
  const { keeper, foundry } = table;
  await keeper.protect();
  const uuid = await keeper.page.evaluate(async (actorId) => {
    const token = await game.actors.get(actorId).getTokenDocument({ x: 200, y: 300 });
    return (await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]))[0].uuid;
  }, id("ghoulActor"));
  await wound(keeper, uuid);

  const alice = await table.join(ALICE, { canvas: true });
  await expect.poll(alice.tokens).toHaveLength(3);
  await expect.poll(() => alice.page.evaluate(() => canvas.scene.walls.size)).toBe(1);
  await keeper.release();
  expect(foundry.world.scenes[0].tokens[4].delta).toMatchObject(WOUNDED);
  expect(await keeper.notices("warn")).toEqual([]);
});

test("a v13 token that 0.1.0 stored with no id on its delta takes edits, and is released whole", async () => {
  const table = await startTable();
  const { keeper, foundry } = table;
  await table.alterWorld(({ scenes }) => {
    for (const token of scenes[0].tokens) token.delta._id = null;
  });
  await keeper.isConnected();
  await keeper.protect();
  await wound(keeper, inHouse("Token", "ghoulToken"));
  await keeper.release();
  expect(foundry.world.scenes[0].tokens[2].delta).toMatchObject(WOUNDED);
  expect(await keeper.notices("warn")).toEqual([]);
});

test("an NPC that the system reads in another shape than the vault's is not pushed again", async () => {
  const world = house(13);
  world.actors[2].items.push({
    _id: id("talent"),
    name: "SECRET talent",
    type: "talent",
    system: { description: "Old" },
  });
  const table = await startTable({ world });
  const { keeper } = table;
  await keeper.page.evaluate(() => {
    window.pushed = [];
    Hooks.on("updateActor", ({ name }) => pushed.push(name));
  });
  await keeper.protect();
  await keeper.release();
  expect(await keeper.page.evaluate(() => pushed)).toEqual([]);
  table.expectOriginal();
});
