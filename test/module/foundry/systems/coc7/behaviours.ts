// What Keyhole relies on, or must guard against, in the game system. Keyhole is not installed here.
import { describe, expect, test } from "vitest";
import { startFoundry } from "../../../../stand-in/foundry.ts";
import { ALICE, HOUSE, id, KEEPER, USERS } from "../../../../support/play/house.ts";
import { ADA, BRAM, checkLink, GHOUL, GHOUL_TOKEN, houseWithGhoulInView, loadsIn, RAT } from "./cast.ts";

/** Takes them, so that they do not fail the test. */
const errorsOf = async (client) => {
  await expect.poll(() => client.errors.length).toBeGreaterThan(0);
  return client.errors.splice(0).join();
};

export const testBehaviours = (theSystem) =>
  describe("the system alone", () => {
    async function start(generation, canvas = false) {
      const world = houseWithGhoulInView(generation);
      const foundry = await startFoundry({ generation, users: USERS, ...world, system: await theSystem() });
      return {
        foundry,
        keeper: await foundry.join(KEEPER, { canvas }),
        join: (user) => foundry.join(user, { canvas }),
      };
    }

    test("throws on a new skill with no `system`, and adds no second skill of one name", async () => {
      const { keeper } = await start(13);
      const add = (skill) =>
        keeper.page.evaluate(
          async ([rat, data]) => {
            await fromUuidSync(rat).createEmbeddedDocuments("Item", [{ type: "skill", ...data }]);
            return fromUuidSync(rat).items.filter(({ name }) => name === data.name).length;
          },
          [RAT, skill],
        );
      await expect(add({ name: "Squeak" })).rejects.toThrow("reading 'flags'");
      const whole = { name: "Squeak", system: { base: "5", properties: {}, adjustments: {}, flags: {} } };
      expect([await add(whole), await add(whole)]).toEqual([1, 1]);
    });

    test.each([13, 14])(
      "in v%i an effect changes anyone's characteristics, and only a character's skills",
      async (generation) => {
        const { keeper } = await start(generation);
        const read = (uuid) =>
          keeper.page.evaluate(async (each) => {
            const actor = fromUuidSync(each);
            const changes = [
              { key: "system.skills.Dodge.system.bonusDice", mode: 2, type: "add", value: "1" },
              { key: "system.characteristics.str.value", mode: 2, type: "add", value: "20" },
            ];
            const effect = game.release.generation >= 14 ? { system: { changes } } : { changes };
            await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Frenzy", ...effect }]);
            const { build, db } = actor.system.attribs;
            return [actor.items.getName("Dodge").system.bonusDice, build.value, db.value];
          }, uuid);
        expect([await read(ADA), await read(GHOUL)]).toEqual([
          [1, 1, "1D4"],
          [0, 2, "1D6"],
        ]);
      },
    );

    test("a major wound is an effect at once, and a condition and a CON card only after `dealDamage` has returned", async () => {
      const { foundry, keeper } = await start(13);
      const atOnce = await keeper.page.evaluate(async (uuid) => {
        const ada = fromUuidSync(uuid);
        await ada.dealDamage(6, { ignoreArmor: true });
        return [ada.system.attribs.hp.value, [...ada.statuses], ada.hasConditionStatus("criticalWounds")];
      }, ADA);
      expect(atOnce).toEqual([5, ["criticalWounds"], false]);
      await expect.poll(() => loadsIn(foundry.world)).toMatchObject([{ as: "CoC7ConCheck", actorUuid: ADA }]);
      await expect
        .poll(() => foundry.world.actors[0].system.conditions)
        .toMatchObject({ criticalWounds: { value: true }, prone: { value: true } });
    });

    test("an NPC's sheet rolls nothing until it is locked", async () => {
      const { keeper } = await start(13);
      const counts = [];
      for (const locked of [false, true]) {
        await keeper.update(RAT, { "system.flags.locked": locked });
        await keeper.onSheet(RAT, async (sheet) => counts.push(await sheet.locator(".weapon-name.rollable").count()));
      }
      expect(counts).toEqual([0, 1]);
    });

    test("a check link reads the actor of every token on the canvas", async () => {
      const { foundry, keeper, join } = await start(13, true);
      const alice = await join(ALICE);
      await keeper.page.evaluate((text) => standIn.say(text), checkLink("Listen"));
      const link = alice.page.locator("a.coc7-link");
      await link.click({ modifiers: ["Shift"] });
      await expect.poll(() => loadsIn(foundry.world)).toMatchObject([{ as: "CoC7Check", actorUuid: ADA }]);
      expect(foundry.world.messages.at(-1).speaker).toMatchObject({ token: id("AdaToken"), actor: id("AdaActor") });

      await keeper.update(GHOUL_TOKEN, { actorId: null });
      await alice.page.waitForFunction((uuid) => fromUuidSync(uuid).actor === null, GHOUL_TOKEN);
      await link.click();
      expect(await errorsOf(alice)).toContain("reading 'type'");
    });

    test("a Sanity card forgets a creature that the presser's browser lacks", async () => {
      const { foundry, keeper } = await start(13, true);
      await keeper.target(450, 250);
      await keeper.sanityLoss(RAT);
      await expect
        .poll(() => loadsIn(foundry.world))
        .toMatchObject([{ actorUuid: ADA, sourceUuid: RAT, cardOpen: true }]);
      await keeper.page.evaluate((rat) => fromUuidSync(rat).delete().then(Boolean), RAT);
      await keeper.page.locator("[data-action=rollSanCheck]").click();
      await expect.poll(() => loadsIn(foundry.world)[0].sourceUuid).toBeNull();
    });

    test("an opposed roll joins the last open card, which a keeper's browser writes", async () => {
      const { foundry, keeper, join } = await start(14);
      await (await join(ALICE)).opposeSkill(ADA, "Stealth");
      await expect.poll(() => foundry.world.messages.map(({ author }) => author)).toEqual([KEEPER]);
      await keeper.opposeSkill(BRAM, "Listen");
      await expect
        .poll(() => loadsIn(foundry.world))
        .toMatchObject([{ as: "CoC7ChatOpposedMessage", cardOpen: true, actorUuids: [ADA, BRAM] }]);
    });

    test("initiative is DEX, and every row has a gun button, which throws on one with no actor", async () => {
      const { foundry, keeper } = await start(13);
      await keeper.startFight([id("AdaToken")]);
      const initiative = () => foundry.world.combats[0].combatants[0].initiative;
      expect(initiative()).toBe(70);
      await keeper.gunButton("Ada").dispatchEvent("click");
      await expect.poll(initiative).toBe(120);
      const nobody = { name: "Nobody", sceneId: HOUSE };
      await keeper.page.evaluate(
        (row) => game.combat.createEmbeddedDocuments("Combatant", [row]).then(Boolean),
        nobody,
      );
      await keeper.gunButton("Nobody").dispatchEvent("click");
      expect(await errorsOf(keeper)).toContain("reading 'isOwner'");
    });

    test("a rest heals a hit point, and lists by name whoever rested", async () => {
      const { foundry, keeper } = await start(14);
      await keeper.update(RAT, { "system.attribs.hp.value": 5 });
      await keeper.rest(id("AdaActor"), id("ratActor"));
      await expect.poll(() => foundry.world.messages[0]?.content).toMatch(/<b>Ada<.*<b>common rat</s);
      await expect.poll(() => foundry.world.actors.at(-1).system.attribs.hp.value).toBe(6);
    });
  });
