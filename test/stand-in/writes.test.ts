// What the stand-in's server and pages make of a write.
import { expect, test } from "vitest";
import { ALICE, BOB, house, HOUSE, id, inHouse, KEEPER, USERS } from "../support/play/house.ts";
import { startFoundry } from "./foundry.ts";

async function start(generation, ...others) {
  const { scenes, actors } = house(generation);
  const yard = { _id: id("yard"), name: "Yard" };
  const foundry = await startFoundry({ generation, users: USERS, actors, scenes: [...scenes, yard] });
  const clients = await Promise.all([KEEPER, ...others].map((user) => foundry.join(user, { canvas: false })));
  return [foundry, ...clients];
}

const activeIn = ({ page }) => page.evaluate(() => game.scenes.filter(({ active }) => active).map(({ name }) => name));

test("v14 answers a write that has side effects with a list, in which any entry may be an error", async () => {
  const [foundry, keeper, alice] = await start(14, ALICE);
  const activate = () =>
    keeper.page.evaluate((_id) => {
      const request = { type: "Scene", action: "update", operation: { updates: [{ _id, active: true }] } };
      return foundry.helpers.SocketInterface.dispatch("modifyDocument", request);
    }, id("yard"));
  const own = { result: [{ _id: id("yard"), active: true }] };
  const stop = foundry.onWrite(({ sideEffect }) => sideEffect && Promise.reject(new Error("No")));
  expect(await activate()).toMatchObject({ results: [{ error: { message: "No" } }, own] });
  expect(foundry.world.scenes[0].active).toBe(true);
  stop();
  expect(await activate()).toMatchObject({ results: [{ result: [{ _id: HOUSE, active: false }] }, own] });
  await expect.poll(() => activeIn(alice)).toEqual(["Yard"]);
});

test.each([13, 14])("v%i leaves a locked darkness level out of an update", async (generation) => {
  const [foundry, keeper] = await start(generation);
  const set = async (environment) => {
    await keeper.update(`Scene.${HOUSE}`, { environment });
    return foundry.world.scenes[0].environment.darknessLevel;
  };
  expect(await set({ darknessLevel: 0.1, darknessLock: true })).toBe(0);
  expect(await set({ darknessLevel: 0.2, darknessLock: false })).toBe(0);
  expect(await set({ darknessLevel: 0.3 })).toBe(0.3);
});

test("a v14 player owns the Region that they make, and can give it no behaviour", async () => {
  const [foundry, , alice, bob] = await start(14, ALICE, BOB);
  const place = (data) =>
    alice.page.evaluate(
      async (each) => (await game.scenes.active.createEmbeddedDocuments("Region", [each]))[0].uuid,
      data,
    );
  const uuid = await place({ name: "Cone" });
  expect(foundry.world.scenes[0].regions[1].ownership).toEqual({ default: 0, [ALICE]: 3 });
  await expect(place({ name: "Trap", behaviors: [{ type: "pauseGame" }] })).rejects.toThrow("lacks permission");
  await expect(bob.update(uuid, { name: "Mine" })).rejects.toThrow("lacks permission");
});

test("a v13 delta has an id from the server, without which it takes no write", async () => {
  const [foundry, keeper] = await start(13);
  const { _id, delta } = foundry.world.scenes[0].tokens[2];
  expect(delta._id).toMatch(/^\w{16}$/);
  expect(delta._id).not.toBe(_id);
  const rename = keeper.page.evaluate(
    async (uuid) => {
      fromUuidSync(uuid).updateSource({ "delta._id": null });
      await fromUuidSync(uuid).actor.update({ name: "Other" });
    },
    inHouse("Token", "ghoulToken"),
  );
  await expect(rename).rejects.toThrow('ActorDelta "null" does not exist');
});

test("v14 fills in a token that its class builds, and none that only arrives", async () => {
  const [, keeper] = await start(14);
  const push = (isBuilt) =>
    keeper.page.evaluate(async (builds) => {
      const given = { _id: foundry.utils.randomID() };
      const result = [builds ? new TokenDocument(given).toObject() : given];
      const operation = { parentUuid: game.scenes.active.uuid };
      game.socket.listeners("modifyDocument")[0]({
        type: "Token",
        action: "create",
        operation,
        result,
        userId: game.userId,
      });
      await new Promise(setTimeout);
      return game.scenes.active.tokens.get(given._id)?.toObject();
    }, isBuilt);
  expect(await push(false)).toBeUndefined();
  await expect.poll(() => keeper.errors).toEqual([expect.stringContaining("A created Token lacks")]);
  await keeper.page.evaluate(() => void (game.userId = game.users.players[0].id));
  expect(await push(true)).toMatchObject({ delta: null, ring: { enabled: false } });
  keeper.errors.length = 0;
});

test("v14 keeps an effect's changes in its system data", async () => {
  const [foundry, keeper] = await start(14);
  const luck = await keeper.page.evaluate(async () => {
    const actor = game.actors.getName("Ada");
    const changes = [{ key: "system.attribs.lck.value", mode: 5, value: "7" }];
    await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Curse", changes }]);
    return actor.system.attribs.lck.value;
  });
  const [{ changes, system }] = foundry.world.actors[0].effects;
  expect([luck, changes, system.changes[0].type]).toEqual([7, undefined, "override"]);
});

test("a dropped socket loses its answers and broadcasts, and sends what waited when it is back", async () => {
  const [foundry, keeper, alice] = await start(13, ALICE);
  const rename = (name) =>
    keeper.page.evaluate((each) => {
      window.answered ??= [];
      void game.scenes.active.update({ name: each }).then(() => answered.push(each));
    }, name);
  const stop = foundry.onWrite(() => (stop(), keeper.dropSocket()));
  await rename("In flight");
  await expect.poll(() => foundry.world.scenes[0].name).toBe("In flight");
  await alice.update(`Actor.${id("AdaActor")}`, { name: "Missed" });
  await rename("Waited");
  await keeper.restoreSocket();
  await expect.poll(() => keeper.page.evaluate(() => answered)).toEqual(["Waited"]);
  await alice.update(`Actor.${id("AdaActor")}`, { img: "heard.webp" });
  const ada = () => keeper.page.evaluate(() => game.actors.contents[0].toObject());
  await expect.poll(ada).toMatchObject({ name: "Ada", img: "heard.webp" });
});
