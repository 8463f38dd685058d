// A player's local tokens, as the game system and Foundry meet them.
import { describe, expect, test } from "vitest";
import { startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, BOB, HOUSE, id } from "../../../../support/play/house.ts";
import { ADA, checkLink, houseWithGhoulInView, loadsIn } from "./cast.ts";

export const testPlayersTokens = (theSystem) =>
  describe("with a monster in view", () => {
    async function start(generation) {
      const world = houseWithGhoulInView(generation);
      const table = await startTable({ generation, world, canvas: true, system: await theSystem() });
      await table.keeper.protect();
      const [alice, bob] = await Promise.all([table.join(ALICE), table.join(BOB)]);
      for (const player of [alice, bob]) await expect.poll(player.tokens).toContain("A shape 350,250");
      return { ...table, alice, bob };
    }

    test("a player's check link and dice tool roll, and the monster is not theirs", async () => {
      const { foundry, keeper, alice } = await start(14);
      await keeper.page.evaluate((text) => standIn.say(text), checkLink("Listen"));
      await alice.page.locator("a.coc7-link").click();
      await alice.confirmRoll();
      await expect.poll(() => loadsIn(foundry.world)).toMatchObject([{ as: "CoC7Check", actorUuid: ADA }]);
      await alice.openTab("controls");
      await alice.page.locator(".coc7-dice-roll").dispatchEvent("click");
      await alice.confirmRoll();
      await expect.poll(() => loadsIn(foundry.world)).toHaveLength(2);

      await alice.click(350, 250);
      await alice.drag([350, 250], [350, 450]);
      expect(
        await alice.page.evaluate(() => [
          canvas.tokens.controlled.length,
          canvas.scene.tokens.getName("A shape").isOwner,
        ]),
      ).toEqual([0, false]);
      expect(await alice.page.locator("#actors li").allTextContents()).toEqual(["Ada"]);

      // As when an effect's link is dropped on it.
      const curse = () =>
        canvas.scene.tokens.getName("A shape").actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Curse" }]);
      await expect(alice.page.evaluate(curse)).rejects.toThrow("only the keeper can");

      await keeper.startFight([id("AdaToken"), id("ghoulToken")]);
      await alice.gunButton("A shape").dispatchEvent("click");
      await expect.poll(() => alice.notices("warning")).toEqual([expect.stringContaining("only the keeper can")]);
      expect(JSON.stringify(foundry.world)).not.toMatch(/keyhole\d{9}/);
    });

    test("Alice speaks as Ada in every browser, and her token's UUID leaves as Ada's", async () => {
      const { foundry, keeper, alice, bob } = await start(13);
      const everyone = [keeper, alice, bob];
      await alice.click(450, 250);
      await alice.page.evaluate(() => standIn.say("Who is there?"));
      await keeper.click(450, 250);
      await keeper.page.evaluate(() => standIn.say("I am possessed"));
      for (const { page } of everyone) {
        await expect
          .poll(() =>
            page.evaluate(() => [game.messages.map(({ speakerActor }) => speakerActor.name), standIn.bubblesShown]),
          )
          .toEqual([
            ["Ada", "Ada"],
            [
              ["Ada", "Who is there?"],
              ["Ada", "I am possessed"],
            ],
          ]);
      }
      expect(foundry.world.messages[0].speaker).toEqual({
        scene: HOUSE,
        token: null,
        actor: id("AdaActor"),
        alias: "Ada",
      });

      const post = (name) =>
        alice.page.evaluate(async (each) => {
          const { uuid } = canvas.scene.tokens.getName(each);
          await ChatMessage.create({
            content: `@UUID[${uuid}]`,
            flags: { world: { [uuid.replaceAll(".", "/")]: uuid } },
          });
        }, name);
      await post("Ada");
      expect(foundry.world.messages[2]).toMatchObject({
        content: `@UUID[${ADA}]`,
        flags: { world: { [ADA.replace(".", "/")]: ADA } },
      });
      await expect(post("A shape")).rejects.toThrow("only the keeper can");
      expect(foundry.world.messages).toHaveLength(3);
    });
  });
