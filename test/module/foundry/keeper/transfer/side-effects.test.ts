// v14 answers with a list when a write has side effects, and when it is a batch.
import { expect, test } from "vitest";
import { secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { house, HOUSE, id } from "../../../../support/play/house.ts";

const YARD = id("yard");

async function start(edit = (_scene) => {}) {
  const world = house(14);
  edit(world.scenes[0]);
  world.scenes.push({ _id: YARD, name: "Yard", active: false });
  return startTable({ generation: 14, world });
}

const activeIn = async (tab) => (await tab.shown()).scenes.filter(({ active }) => active).map(({ _id }) => _id);
const refuseSideEffects = (foundry) =>
  foundry.onWrite(({ sideEffect }) => sideEffect && Promise.reject(new Error("No side effects")));

test("activating a protected scene deactivates the old one, whichever way the write goes", async () => {
  const { keeper, foundry } = await start();
  await keeper.protect();
  const activate = async (changes) => {
    await keeper.update(`Scene.${YARD}`, { active: true });
    await keeper.update(`Scene.${HOUSE}`, { active: true, ...changes });
    return activeIn(keeper);
  };
  expect(await activate({})).toEqual([HOUSE]);
  expect(await activate({ "flags.world.plot": "SECRET twist" })).toEqual([HOUSE]);

  await keeper.update(`Scene.${YARD}`, { active: true });
  const named = keeper.update(`Scene.${HOUSE}`, { active: true, navName: id("ghoulActor") });
  await keeper.answer("yes");
  await named;
  expect(await activeIn(keeper)).toEqual([HOUSE]);
  expect(secretsIn(foundry.world)).toEqual([]);

  await keeper.update(`Scene.${YARD}`, { active: true });
  refuseSideEffects(foundry);
  await expect(keeper.update(`Scene.${HOUSE}`, { active: true, thumb: "new.webp" })).rejects.toThrow("No side effects");
  expect((await keeper.shown()).scenes[0]).toMatchObject({ active: false, thumb: "thumbs/SECRET-thumb.webp" });
});

test("a wholly public update of a protected scene gets Foundry's own answer", async () => {
  const { keeper } = await start();
  await keeper.protect();
  const changed = await keeper.page.evaluate(async () => {
    const scene = game.scenes.active;
    const updates = [{ _id: scene.id, name: "Manor" }];
    const request = { type: "Scene", action: "update", operation: { updates } };
    return foundry.helpers.SocketInterface.dispatch("modifyDocument", request);
  });
  expect(changed).toMatchObject({ broadcast: true, result: [{ name: "Manor" }] });
});

test("a batch keeps its side effects and its reads, and stops at its first failure", async () => {
  const { keeper, foundry } = await start();
  await keeper.protect();
  const texts = await keeper.page.evaluate(async (yard) => {
    const scene = game.scenes.active;
    const [{ id: _id }] = scene.notes.contents;
    const write = (text) => ({ action: "update", documentName: "Note", parent: scene, updates: [{ _id, text }] });
    const change = (updates) => ({ action: "update", documentName: "Scene", updates });
    await foundry.documents.modifyBatch([write("SECRET one"), change([{ _id: yard, active: true }])]);
    const first = scene.notes.get(_id).text;
    await foundry.documents.modifyBatch([change([{ _id: scene.id, shiftX: 5 }]), write("SECRET two")]);
    const { results } = await foundry.helpers.SocketInterface.dispatch("modifyDocumentBatch", [
      { type: "Scene", action: "get", operation: { query: { _id: yard } } },
      { type: "Note", action: "update", operation: { parentUuid: scene.uuid, updates: [{ _id }] } },
    ]);
    return [first, scene.notes.get(_id).text, results[0].result[0].name];
  }, YARD);
  expect(texts).toEqual(["SECRET one", "SECRET one", "Yard"]);
  expect([await activeIn(keeper), secretsIn(foundry.world)]).toEqual([[YARD], []]);
});

test("a transfer reports an error in a side effect, and goes on after one that deletes", async () => {
  const table = await start(({ regions }) => (regions[0].attachment = { token: id("ghoulToken") }));
  const { keeper, foundry } = table;
  const stop = refuseSideEffects(foundry);
  await keeper.press("Protect");
  await keeper.answer("yes");
  await expect.poll(() => keeper.notices("error")).toContain("Keyhole: No side effects");
  stop();
  await keeper.press("Finish protecting");
  await keeper.isProtected();
  expect(secretsIn(foundry.world)).toEqual([]);
  await keeper.release();
  table.expectOriginal();
});
