// The keeper's browser, which the game system has speak and act for whoever asks.
import { describe, expect, test } from "vitest";
import { secretsIn, startTable } from "../support/foundry.ts";
import { ALICE, house, id, KEEPER } from "../support/house.ts";
import { ADA, GHOUL, RAT } from "./cast.ts";

export const testGuard = (theSystem) =>
  describe("the keeper's browser", () => {
    async function start(world = house(13)) {
      const table = await startTable({ world, system: await theSystem() });
      await table.keeper.protect();
      return table;
    }

    test("a rest heals vaulted NPCs, and lists only those whom Foundry holds", async () => {
      const { keeper, foundry } = await start();
      const ghoul = `Actor.${id("ghoulActor")}`;
      await keeper.update(ghoul, { "system.attribs.hp.value": 5 });
      await keeper.rest("All");
      await expect
        .poll(() => foundry.world.messages[0]?.content.match(/(?<=<b>)[^<]+/g))
        .toEqual(["Ada", "Bram", "common rat"]);
      await expect
        .poll(() => keeper.page.evaluate((uuid) => fromUuidSync(uuid).system.attribs.hp.value, ghoul))
        .toBe(6);
      expect(secretsIn(foundry.world)).toEqual([]);
    });

    test("keeps a card with a vaulted name or picture, and sends what the keeper types", async () => {
      const world = house(13);
      world.actors[2].name = "Tooth & SECRET";
      const { keeper, foundry } = await start(world);
      const kept = [
        { speaker: { alias: "Tooth & SECRET" }, content: "Damage inflicted: 4" },
        { content: "<div>Tooth &amp; SECRET attacks twice</div>" },
        { content: "<div>SECRET ghost</div>" },
        { content: '<img src="art/SECRET-ghoul.webp">' },
      ];
      const sent = [{ content: "You recall the name Tooth & SECRET" }, { content: "<div>SECRET ghostly noises</div>" }];
      await keeper.page.evaluate(
        async (all) => {
          for (const message of all) await ChatMessage.create(message);
        },
        [...kept, ...sent],
      );
      expect(foundry.world.messages).toMatchObject(sent);
      expect(await keeper.page.evaluate(() => game.messages.size)).toBe(6);
    });

    test("takes a player's trade of an item that Foundry holds, and refuses one from the vault", async () => {
      const table = await start();
      const alice = await table.join(ALICE);
      const trade = (itemFrom) =>
        alice.page.evaluate((request) => void game.socket.emit("system.CoC7", request), {
          type: "gmTradeItemTo",
          listener: KEEPER,
          itemFrom,
          actorTo: ADA,
        });
      await trade(`${GHOUL}.Item.${id("Gnaw")}`);
      await trade(`${RAT}.Item.${id("Gnaw")}`);
      await expect.poll(() => table.foundry.world.actors[0].items.map(({ name }) => name)).toContain("common Gnaw");
      expect(secretsIn(table.foundry.world)).toEqual([]);
      expect(await table.keeper.notices("info")).toContainEqual(expect.stringContaining("refused a player’s request"));
    });
  });
