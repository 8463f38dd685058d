// The keeper's browser, which the game system has speak and act for whoever asks.
import { describe, expect, test } from "vitest";
import { secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, house, id, KEEPER } from "../../../../support/play/house.ts";
import { ADA, GHOUL, houseWithGhoulInView, RAT } from "./cast.ts";

export const testGuard = (theSystem) =>
  describe("the keeper's browser", () => {
    async function start(world = house(13)) {
      const table = await startTable({ world, system: await theSystem() });
      await table.keeper.protect();
      return table;
    }

    test("a rest heals vaulted NPCs, and lists only those whom Foundry holds", async () => {
      const world = house(13);
      // Its name would show, but nobody has seen it.
      world.scenes[0].tokens[2].displayName = 30;
      const { keeper, foundry } = await start(world);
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
      world.actors[1].name = "Tooth & SECRET junior";
      const { keeper, foundry } = await start(world);
      const kept = [
        { speaker: { alias: "Tooth & SECRET" }, content: "Damage inflicted: 4" },
        { content: "<div>Tooth &amp; SECRET attacks twice</div>" },
        { content: "<div>SECRET ghost</div>" },
        { content: '<img src="art/SECRET-ghoul.webp">' },
      ];
      const sent = [
        { content: "You recall the name <b>Tooth & SECRET</b>" },
        { content: "<div>Tooth &amp; SECRET junior rolls</div>" },
        { content: "<div>SECRET ghostly noises</div>" },
      ];
      await keeper.page.evaluate(
        async (all) => {
          for (const message of all) await ChatMessage.create(message);
        },
        [...kept, ...sent],
      );
      expect(foundry.world.messages).toMatchObject(sent);
      expect(await keeper.page.evaluate(() => game.messages.size)).toBe(7);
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

    test("refuses a player's request for a card that names the vault, and any CoC ID that Foundry lacks", async () => {
      const world = house(13);
      for (const [index, name] of [
        [2, "ghoul"],
        [4, "rat"],
      ])
        world.actors[index].flags = { CoC7: { cocidFlag: { id: `a.creature.${name}` } } };
      const table = await start(world);
      await table.keeper.page.evaluate(() => {
        window.heard = [];
        game.socket.on("system.CoC7", ({ probe }) => heard.push(probe));
      });
      const alice = await table.join(ALICE);
      await alice.page.evaluate(async (ghoul) => {
        const { id: messageId } = await ChatMessage.create({ flags: { world: { callbackUuid: ghoul } } });
        for (const probe of [messageId, "a.creature.ghoul", "a.creature.absent", "a.creature.rat"])
          game.socket.emit("system.CoC7", { probe });
      }, GHOUL);
      await expect.poll(() => table.keeper.page.evaluate(() => heard)).toEqual(["a.creature.rat"]);
    });

    test("lists a met NPC in the tracker under a token's name that holds its actor's", async () => {
      const world = houseWithGhoulInView(13);
      Object.assign(world.scenes[0].tokens[2], { name: "SECRET ghoul (1)", displayName: 30 });
      const table = await start(world);
      const { keeper, foundry } = table;
      await keeper.startFight([id("AdaToken"), id("ghoulToken")]);
      await expect
        .poll(() => foundry.world.combats[0].combatants.map(({ name }) => name))
        .toContain("SECRET ghoul (1)");
    });
  });
