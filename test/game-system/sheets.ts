import { build } from "vite";
import { expect, test } from "vitest";
import { KeeperClient } from "../../module/client/keeper-client.ts";
import { connect } from "../support/clients.ts";
import { secretsIn, startTable } from "../support/foundry.ts";
import { ALICE, HOUSE, id, KEEPER } from "../support/house.ts";

const ADA = `Actor.${id("AdaActor")}`;
const RAT = `Actor.${id("ratActor")}`;
const GHOUL_TOKEN = `Scene.${HOUSE}.Token.${id("ghoulToken")}`;
const GHOUL = `${GHOUL_TOKEN}.Actor.${id("ghoulActor")}`;

async function systemScript() {
  const lib = { entry: "test/support/system-page.ts", formats: ["es"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  return { content: output[0].code, type: "module" };
}

test("the game system's sheets are read, written and rolled from, and a vaulted NPC stays secret", async () => {
  const [table, script] = await Promise.all([startTable(), systemScript()]);
  const { keeper, foundry } = table;
  const { page } = keeper;
  await keeper.protect();
  const alice = await table.join(ALICE);
  const load = async (client) => {
    await client.page.addScriptTag(script);
    await client.page.waitForFunction(() => window.system);
  };
  await Promise.all([keeper, alice].map(load));

  // A token's own values and effects count, and its marks are its base actor's.
  const read = await page.evaluate(
    async ([ada, ghoul]) => {
      const actor = fromUuidSync(ghoul);
      await actor.items.getName("Listen").update({ "system.adjustments.personal": 4 });
      const changes = [
        { key: "system.skills.Dodge.system.bonusDice", mode: 2, value: "1" },
        { key: "system.characteristics.str.value", mode: 2, value: "20" },
      ];
      await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "SECRET frenzy", changes }]);
      const figures = [actor, actor.token.baseActor, fromUuidSync(ada)].map((each) => system.figureOf(each));
      await actor.token.update({ displayName: 30 });
      const traits = system.actorTraits().find((each) => each.actor === `${figures[0].stage}.Token.${actor.token.id}`);
      return { figures, traits, dodge: system.sheetOf(actor).dodge, shown: system.figureOf(actor).publicName };
    },
    [ADA, GHOUL],
  );
  const marks = [id("ghoulActor"), read.figures[1].marks[1]];
  expect(read).toMatchObject({
    figures: [
      { id: GHOUL, publicName: "", marks, token: id("ghoulToken"), build: 2, damageBonus: "1D6", armour: "2" },
      { marks, players: [], build: 1, hitPointsMax: 13 },
      { id: ADA, publicName: "Ada", marks: [id("AdaActor")], players: [ALICE], luck: 55 },
    ],
    traits: { ratings: [{ skill: "Listen", value: 77 }] },
    dodge: { value: 37, dice: 1 },
    shown: "SECRET ghoul",
  });
  await page.evaluate((token) => fromUuidSync(token).update({ displayName: 0 }), GHOUL_TOKEN);

  // Duties. The ghoul's major wound makes a CON card, which only the keeper's tab gets.
  const duties = [
    ["damage", GHOUL, 7],
    ["sanity", ADA, 2],
    ["sanity", ADA, 1],
    ["luck", ADA, 15],
    ["tick", ADA, 0, id("Dodge")],
    ["fire", ADA, 0, id("Revolver")],
    ["fire", ADA, 0, "gone"],
    ["damage", "Actor.gone", 1],
  ].map(([task, figure, amount, item = ""]) => ({ task, figure, amount, item }));
  const failures = await page.evaluate(
    (all) => Promise.all(all.map((duty) => system.carryOutDuty(duty).catch(({ message }) => message))),
    duties,
  );
  expect(failures.filter(Boolean)).toEqual([
    "Ada no longer has that skill or weapon",
    "the actor or token Actor.gone is gone",
  ]);
  expect(await page.evaluate((ghoul) => fromUuidSync(ghoul).system, GHOUL)).toMatchObject({
    attribs: { hp: { value: 6 } },
    conditions: { criticalWounds: { value: true } },
  });
  const ada = foundry.world.actors.find(({ name }) => name === "Ada");
  const itemOf = (name) => ada.items.find((item) => item.name === name).system;
  expect(ada.system.attribs).toMatchObject({ san: { value: 62 }, lck: { value: 40 } });
  expect([itemOf("Dodge").flags.developement, itemOf("Revolver").ammo]).toEqual([true, 5]);
  const cardsHere = () => page.evaluate(() => game.messages.map(({ flags }) => flags.CoC7.load.as));
  expect([await cardsHere(), foundry.world.messages]).toEqual([["CoC7ConCheck"], []]);

  // A stock card for two sides may neither begin with the ghoul nor be joined by it.
  const refusals = async (client) =>
    (await client.notices("warning")).filter((text) => text.includes("Keyhole's cards"));
  await page.evaluate(
    async ([ada, ghoul]) => {
      system.interceptRolls({ attack: () => false, oppose: () => false, sanity: () => false });
      const post = (load) => ChatMessage.create({ flags: { CoC7: { load } } });
      await post({ as: "CoC7ChatDamage", targetUuid: ghoul });
      const card = await post({ as: "CoC7ChatOpposedMessage", actorUuids: [ada] });
      await card.update({ "flags.CoC7.load.actorRolls": { [ghoul.replaceAll(".", "/")]: {} } });
    },
    [ADA, GHOUL],
  );
  expect([await cardsHere(), (await refusals(keeper)).length]).toEqual([["CoC7ConCheck", "CoC7ChatOpposedMessage"], 2]);

  const shown = await alice.page.evaluate(async (house) => {
    system.interceptRolls({ attack: () => false, oppose: () => false, sanity: () => false });
    const load = { as: "CoC7ChatCombatMelee", targetUuid: `Scene.${house}.Token.keyhole000000002` };
    await ChatMessage.create({ flags: { CoC7: { load } } });
    await system.showThrow([10], 1);
    standIn.installDiceSoNice();
    await system.showThrow([0, 30], 4);
    game.dice3d.show = () => Promise.reject(new Error("No WebGL"));
    await system.showThrow([10], 1);
    return standIn.diceShown;
  }, HOUSE);
  const dice = [
    { type: "d100", result: 10 },
    { type: "d100", result: 3 },
    { type: "d10", result: 4 },
  ];
  expect(shown).toMatchObject([{ data: { throws: [{ dice }] }, synchronize: false }]);
  expect([(await refusals(alice)).length, foundry.world.messages.length]).toEqual([1, 1]);
  expect(secretsIn(foundry.world)).toEqual([]);
  expect((await alice.received()).includes("SECRET")).toBe(false);

  // The authority answers a player's edit, and not the keeper's, with an alteration.
  const raise = (client, name) =>
    client.page.evaluate(
      ([uuid, skill]) =>
        fromUuidSync(uuid).items.getName(skill).update({ "system.adjustments.personal": 30 }).then(Boolean),
      [ADA, name],
    );
  await raise(keeper, "Fast Talk");
  await raise(alice, "Stealth");
  const credential = await page.evaluate(() => system.recalled().credential);
  const { messages } = await connect(KeeperClient, table.server.origin, {
    credential,
    world: undefined,
    stage: undefined,
  });
  await expect
    .poll(() => messages.findLast(({ kind }) => kind === "Alterations")?.alterations)
    .toEqual([{ actor: id("AdaActor"), name: "Ada", label: "Stealth", from: "50", to: "80" }]);

  // A roll that is taken makes no stock card. This tab has no module, and so no handlers but these.
  foundry.setModuleActive(false);
  const bare = await foundry.join(KEEPER, { canvas: false });
  await load(bare);
  await bare.page.evaluate((rat) => {
    Object.assign(window, { asked: [], takes: true, drawn: [] });
    const handler = (kind) => (actor, what) => asked.push([kind, actor.uuid, what ?? null]) && window.takes;
    system.interceptRolls({ attack: handler("attack"), oppose: handler("oppose"), sanity: handler("sanity") });
    Hooks.on("renderChatMessageHTML", (_, card) => drawn.push(card.querySelector(".message-content").textContent));
    standIn.openSheet(rat);
  }, RAT);
  const press = (name, button = "left") => bare.page.getByRole("button", { name, exact: true }).click({ button });
  await press("Attack with common claws");
  await press("Roll Psychology", "right");
  await press("Roll POW", "right");
  await press("Sanity loss");
  expect(await bare.page.evaluate(() => asked)).toEqual([
    ["attack", RAT, id("Claws")],
    ["oppose", RAT, id("Psychology")],
    ["oppose", RAT, "pow"],
    ["sanity", RAT, null],
  ]);
  await bare.page.evaluate(() => (window.takes = false));
  await press("Attack with common claws");
  await press("Roll Dodge", "right");
  await expect.poll(() => bare.page.evaluate(() => drawn)).toEqual(["common claws (47%)", "common rat: Dodge (37%)"]);
  expect(await bare.page.locator("#notifications .notification").count()).toBe(0);
});
