// The system's own cards, where they name something in the vault.
import { describe, expect, test } from "vitest";
import { secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, house, HOUSE } from "../../../../support/play/house.ts";
import { ADA, BRAM, GHOUL, loadsIn } from "./cast.ts";

export const testCards = (theSystem) =>
  describe("a stock card", () => {
    const warnings = async (client, words) => (await client.notices("warning")).filter((text) => text.includes(words));

    test("for two sides may neither begin with a vaulted NPC nor be joined by one", async () => {
      const table = await startTable({ system: await theSystem() });
      const { keeper, foundry } = table;
      await keeper.protect();
      const alice = await table.join(ALICE);
      const post = ({ page }, load) =>
        page.evaluate(
          (each) => ChatMessage.create({ flags: { CoC7: { load: each } } }).then((card) => card?.uuid),
          load,
        );
      await post(keeper, { as: "CoC7ChatDamage", targetUuid: GHOUL });
      const card = await post(keeper, { as: "CoC7ChatOpposedMessage", actorUuids: [ADA] });
      await keeper.update(card, { "flags.CoC7.load.actorRolls": { [GHOUL.replaceAll(".", "/")]: {} } });
      await post(alice, { as: "CoC7ChatCombatMelee", targetUuid: `Scene.${HOUSE}.Token.keyhole000000002` });
      expect(loadsIn(foundry.world)).toEqual([{ as: "CoC7ChatOpposedMessage", actorUuids: [ADA] }]);
      expect(
        [await warnings(keeper, "Keyhole's cards"), await warnings(alice, "Keyhole's cards")].map(
          ({ length }) => length,
        ),
      ).toEqual([2, 1]);
      expect(secretsIn(foundry.world)).toEqual([]);
    });

    test("that is open at Protect is named beforehand, kept whole meanwhile, and works after Release", async () => {
      const table = await startTable({ canvas: true, system: await theSystem() });
      const { keeper, foundry } = table;
      await keeper.target(450, 250);
      await keeper.sanityLoss(GHOUL);
      await keeper.opposeSkill(GHOUL, "Listen");
      await expect.poll(() => loadsIn(foundry.world)).toMatchObject([{ sourceUuid: GHOUL }, { cardOpen: true }]);
      await keeper.target(450, 250);
      const [sanityCard] = structuredClone(foundry.world.messages);

      await keeper.press("Protect");
      await keeper.page.getByText("2 unfinished chat cards name these NPCs").waitFor();
      await keeper.answer("yes");
      await keeper.isProtected();
      const alice = await table.join(ALICE, { canvas: false });
      const roll = async (client) => {
        await client.showChat();
        await client.page.locator("[data-action=rollSanCheck]").dblclick();
      };
      for (const client of [alice, keeper]) {
        await roll(client);
        await expect.poll(() => warnings(client, "until that scene is released")).not.toEqual([]);
      }

      // The opposed card is closed, so that two investigators can have a new one.
      await keeper.rollSkill(ADA, "Stealth", {});
      await keeper.confirmRoll("C/OP");
      await expect.poll(() => loadsIn(foundry.world)).toHaveLength(3);
      await keeper.rollSkill(BRAM, "Listen", {});
      await keeper.confirmRoll("C/OP");
      await expect
        .poll(() => loadsIn(foundry.world).slice(1))
        .toMatchObject([{ cardOpen: false }, { actorUuids: [ADA, BRAM] }]);
      expect(foundry.world.messages[0]).toEqual(sanityCard);

      await keeper.release();
      await keeper.showChat();
      await keeper.page.locator("[data-action=rollSanCheck]").click();
      await expect.poll(() => foundry.world.messages[0].content).not.toBe(sanityCard.content);
      expect(loadsIn(foundry.world)[0].sourceUuid).toBe(GHOUL);
    });

    test("cannot reach a player's unlinked token, and Protect says so first", async () => {
      const world = house(13);
      world.scenes[0].tokens[1].actorLink = false;
      const { keeper } = await startTable({ world, system: await theSystem() });
      await keeper.press("Protect");
      expect(await keeper.page.locator("dialog").innerText()).toContain(
        "the Actors tab for Bram, and not the token’s own",
      );
    });
  });
