import { expect, test } from "vitest";
import { secretsIn, startTable } from "../../../support/browser/foundry.ts";
import { ALICE, HOUSE, id, inHouse } from "../../../support/play/house.ts";
import { check, verdictsIn } from "./checking.ts";

const limit = ({ page }, limits) => page.evaluate((each) => game.settings.set("keyhole", "limits", each), limits);

test("where editing fails and nothing is lost, Protect goes ahead without it until a check passes", async () => {
  const table = await startTable({ isUnchecked: true });
  const { keeper, foundry } = table;
  // Effects work on a stored actor, and are dropped on one that Keyhole answers for.
  await keeper.page.evaluate(() => {
    const { prototype } = CONFIG.Actor.documentClass;
    const create = prototype.createEmbeddedDocuments;
    prototype.createEmbeddedDocuments = async function (type, data, options) {
      const isVaulted = game.scenes.some(({ flags }) => flags.keyhole?.protection);
      return type === "ActiveEffect" && isVaulted && !this.isToken ? [] : create.call(this, type, data, options);
    };
    const [listener] = game.socket.listeners("modifyDocument");
    game.socket.off("modifyDocument").on("modifyDocument", (each) => each.type !== "Tile" && listener(each));
  });
  await keeper.protect();
  const verdicts = await verdictsIn(keeper, "check-limited");
  expect(verdicts.R5).toMatch(/^FAIL.*\[off: edit-actors\]$/);
  expect(verdicts.text).not.toContain("Fixture fault");
  expect(secretsIn(foundry.world)).toEqual([]);

  await keeper.reload();
  await keeper.open();
  await keeper.isProtected();
  await keeper.panel.getByText("An NPC in the vault cannot be changed").waitFor();
  const ghoul = `Actor.${id("ghoulActor")}`;
  await expect(keeper.update(ghoul, { name: "Changed" })).rejects.toThrow("An NPC in the vault cannot be changed");
  await expect(keeper.update(inHouse("Tile", "rug"), { x: 900 })).rejects.toThrow("Tiles cannot be edited");
  await keeper.photograph("limits");
  expect(await keeper.update(`Actor.${id("ratActor")}`, { name: "Changed" })).toBe(true);
  expect(await keeper.update(`${inHouse("Token", "ghoulToken")}.${ghoul}`, { name: "SECRET hurt" })).toBe(true);
  expect(await keeper.update(inHouse("Wall", "door"), { ds: 1 })).toBe(true);

  // The reload has taken the faults away. This browser has no canvas, so it cannot lift what needs one.
  await limit(keeper, { ...foundry.world.settings["keyhole.limits"], R8: ["walls-alike"] });
  await check(keeper);
  expect(foundry.world.settings["keyhole.limits"]).toEqual({ R8: ["walls-alike"] });
  expect(await keeper.update(ghoul, { name: "SECRET changed" })).toBe(true);
});

test("an edit that reaches Foundry's server blocks Protect", async () => {
  const { keeper } = await startTable({ isUnchecked: true });
  await keeper.page.evaluate(() => {
    const { emit } = game.socket;
    const direct = Object.getPrototypeOf(game.socket).emit;
    game.socket.emit = (event, request, ...rest) =>
      (request?.type === "Note" ? direct : emit).call(game.socket, event, request, ...rest);
  });
  await keeper.press("Protect");
  await keeper.answer("yes");
  expect((await verdictsIn(keeper)).R1).toMatch(/^FAIL.*server stores notes.*off: protect/);
  await keeper.isReleased();
});

test("each limit turns off its own part, and Release gives everything back", async () => {
  const table = await startTable();
  const { keeper, foundry } = table;
  await keeper.protect();
  const alice = await table.join(ALICE, { canvas: true });
  const isCovered = () => alice.page.evaluate(() => canvas.stage.children.some(({ zIndex }) => zIndex === 1e9));
  await expect.poll(() => alice.tokens()).toContain("Ada 450,250");
  expect(await isCovered()).toBe(false);

  const [R3, R5, R7, R11] = [["delete-all"], ["edit-unlinked"], ["layer-under"], ["combatant-tokens"]];
  await limit(keeper, { R3, R5, R7, R11, R99: ["of-a-later-release"] });
  await expect.poll(isCovered).toBe(true);
  await expect.poll(() => keeper.panel.getByLabel("Limits in this Foundry").locator("[role=status] p").count()).toBe(4);
  const deleteAll = (scene) => game.scenes.get(scene).deleteEmbeddedDocuments("Wall", [], { deleteAll: true });
  await expect(keeper.page.evaluate(deleteAll, HOUSE)).rejects.toThrow("Deleting everything");
  const unlinked = `${inHouse("Token", "ghoulToken")}.Actor.${id("ghoulActor")}`;
  await expect(keeper.update(unlinked, { name: "Changed" })).rejects.toThrow("unlinked token");

  await keeper.page.evaluate((token) => standIn.toggleCombat([token]), id("AdaToken"));
  expect(foundry.world.combats[0].combatants).toMatchObject([{ tokenId: null, actorId: id("AdaActor") }]);
  expect(await keeper.page.evaluate(() => game.combats.contents[0].combatants.contents[0].token.name)).toBe("Ada");
  await keeper.release();
  table.expectOriginal();
});
