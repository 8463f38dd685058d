import { once } from "node:events";
import express from "express";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { ALICE, HOUSE, id, KEEPER } from "../support/play/house.ts";
import { noSharedData, readShared, REAL_SCENES } from "../support/shared-data.ts";
import { startFoundry } from "./foundry.ts";

const users = [
  { _id: KEEPER, name: "Keeper", role: 4 },
  { _id: ALICE, name: "Alice", role: 1, character: id("harvey") },
];
const actors = [
  { _id: id("harvey"), name: "Harvey", type: "character", ownership: { [ALICE]: 3 } },
  {
    _id: id("ghoul"),
    name: "Ghoul",
    type: "npc",
    system: {
      attribs: { hp: { value: 13 } },
      characteristics: { str: { value: 80, formula: "(3D6)*5" } },
      flags: { locked: true },
    },
    items: [
      { _id: id("stealth"), name: "Stealth", type: "skill", system: { adjustments: { base: 20, personal: 50 } } },
    ],
  },
];
const house = {
  _id: HOUSE,
  name: "House",
  active: true,
  width: 1000,
  height: 700,
  padding: 0,
  tokenVision: true,
  walls: [
    { _id: id("wall"), c: [500, 0, 500, 300] },
    { _id: id("door"), c: [500, 300, 500, 400], door: 1, ds: 0 },
    { _id: id("secret"), c: [500, 400, 500, 700], door: 2, ds: 0 },
  ],
  tokens: [
    {
      _id: id("hero"),
      name: "Harvey",
      x: 100,
      y: 300,
      actorId: id("harvey"),
      actorLink: true,
      sight: { enabled: true },
    },
    { _id: id("lurker"), name: "Lurker", x: 800, y: 100, actorId: id("ghoul"), hidden: true },
  ],
};
const LURKER = `Scene.${HOUSE}.Token.${id("lurker")}`;

const start = (generation, more = {}) => startFoundry({ generation, users, actors, scenes: [house], ...more });
const plainly = { canvas: false };
const manifest = { id: "probe", title: "Probe", version: "1.0.0", esmodules: ["main.js"], socket: true };
const moduleWith = (script) => ({ "module.json": JSON.stringify(manifest), "main.js": script });

describe.each([13, 14])("v%i", (generation) => {
  test("replicates every write, and checks who made it", async () => {
    const combats = [{ scene: HOUSE, combatants: [{ tokenId: id("lurker") }] }];
    const foundry = await start(generation, { combats });
    const [keeper, alice] = await Promise.all([foundry.join(KEEPER, plainly), foundry.join(ALICE, plainly)]);

    await keeper.page.evaluate(async (uuid) => {
      const { actor, parent: scene } = fromUuidSync(uuid);
      await actor.update({ "system.attribs.hp.value": 4 });
      await actor.items.getName("Stealth").update({ "system.adjustments.personal": 55 });
      await scene.update({ width: 2000, "flags.world.note": "MARKER" });
    }, LURKER);
    await keeper.rollSkill(LURKER, "Stealth");
    const { delta, x } = foundry.world.scenes[0].tokens[1];
    expect([x, delta.system.attribs.hp.value, delta.items.length]).toEqual([1600, 4, 1]);
    expect(foundry.world.actors).toEqual(actors);
    await expect.poll(() => foundry.world.messages[0]?.flags.CoC7.load.dicePool.threshold).toBe(75);
    await expect.poll(() => alice.page.evaluate(() => game.scenes.active.toObject())).toEqual(foundry.world.scenes[0]);
    expect((await alice.received()).includes("MARKER")).toBe(true);

    const trespass = alice.page.evaluate((uuid) => fromUuidSync(uuid).update({ hidden: false }), LURKER);
    await expect(trespass).rejects.toThrow("lacks permission");
    expect(await alice.page.locator("#notifications .error").count()).toBe(1);
    await keeper.page.evaluate((uuid) => fromUuidSync(uuid).delete(), LURKER);
    await expect.poll(() => foundry.world.combats[0].combatants).toEqual([]);

    const other = generation === 13 ? "levels" : "templates";
    await expect(alice.page.evaluate((key) => game.scenes.active[key], other)).rejects.toThrow(`Scene.${other}`);
  });

  test("is played with a mouse and keys", async () => {
    const foundry = await start(generation);
    const [keeper, alice] = await Promise.all([foundry.join(KEEPER), foundry.join(ALICE)]);
    const scene = () => foundry.world.scenes[0];

    await alice.drag([150, 350], [750, 350]);
    await expect.poll(() => scene().tokens[0].x, { message: "stopped by the door" }).toBe(400);
    await alice.click(500, 350);
    await expect.poll(() => alice.page.evaluate(() => canvas.scene.walls.contents[1].ds)).toBe(1);
    await alice.page.keyboard.press("ArrowRight");
    await expect.poll(() => keeper.colourAt(550, 350)).toEqual([0xe7, 0x21, 0x24]);
    await alice.page.keyboard.press("Control+z");
    await expect.poll(() => scene().tokens[0].x).toBe(400);

    await keeper.target(850, 150);
    await expect.poll(() => alice.page.evaluate(() => game.users.activeGM.targets.size)).toBe(1);
    await keeper.page.evaluate((actorId) => standIn.dropActor(actorId, 750, 550), id("ghoul"));
    await expect.poll(() => scene().tokens[2].delta?.system.characteristics.str.value ?? 80).not.toBe(80);

    // A right-click opens the HUD of an owned token, and of no other.
    await alice.page.evaluate(() => {
      window.opened = [];
      Hooks.on("renderTokenHUD", (hud, element) => {
        opened.push([hud.object.document.name, element.querySelectorAll(".col.left, .col.right").length]);
      });
    });
    await expect.poll(() => alice.colourAt(750, 550)).toEqual([0xe7, 0x21, 0x24]);
    await alice.click(750, 550, { button: "right" });
    await alice.click(450, 350, { button: "right" });
    expect(await alice.page.evaluate(() => [opened, game.user.character.name])).toEqual([[["Harvey", 2]], "Harvey"]);
    await alice.click(250, 550);
    expect(await alice.page.locator("#token-hud").count()).toBe(0);

    // A package's own drawing shows with no word to the canvas, and a player with no sight sees black.
    await alice.page.evaluate(() => {
      window.square = canvas.interface.addChild(new PIXI.Graphics().beginFill(0xffffff).drawRect(0, 0, 100, 100));
    });
    await keeper.page.evaluate(() => canvas.scene.tokens.contents[0].update({ "sight.enabled": false }));
    await expect.poll(() => alice.colourAt(250, 50)).toEqual([0, 0, 0]);
    await alice.page.evaluate(() => void (square.x = 200));
    await expect.poll(() => alice.colourAt(250, 50)).toEqual([255, 255, 255]);
  });
});

test("installs a module, starts it in order and is strict with it", async () => {
  const script = `
    window.seen = [];
    for (const name of ["init", "setup", "ready"]) Hooks.once(name, () => seen.push(name));
    Hooks.once("init", () => {
      game.settings.register("probe", "shared", { scope: "world", default: 0, onChange: (value) => seen.push(value) });
      game.settings.register("probe", "own", { scope: "client", default: 0 });
      game.socket.on("module.probe", (...values) => seen.push(values));
      CONFIG.ui.sidebar.TABS.probe = { tooltip: "Probe" };
      CONFIG.ui.probe = class extends foundry.applications.sidebar.AbstractSidebarTab {
        static tabName = "probe";
        static DEFAULT_OPTIONS = {
          actions: { ask: async () => seen.push(await foundry.applications.api.DialogV2.confirm({ content: "?" })) },
        };
        _renderHTML = () => "<button data-action='ask'>Ask</button>";
        _replaceHTML = (html, content) => (content.innerHTML = html);
      };
    });`;
  const files = Object.entries(moduleWith(script)).map(([path, text]) => [path, Buffer.from(text)]);
  const shop = express()
    .get("/module.json", ({ host }, response) => response.json({ ...manifest, download: `http://${host}/probe.zip` }))
    .get("/probe.zip", (_request, response) => response.send(zipSync(Object.fromEntries(files))))
    .listen(0, "127.0.0.1");
  onTestFinished(() => void shop.close());
  await once(shop, "listening");
  const foundry = await start(13);
  await foundry.install(`http://127.0.0.1:${shop.address().port}/module.json`);
  const [keeper, alice] = await Promise.all([foundry.join(KEEPER, plainly), foundry.join(ALICE, plainly)]);

  await keeper.page.evaluate(async () => {
    await game.settings.set("probe", "own", 5);
    await game.settings.set("probe", "shared", 7);
    game.socket.emit("module.probe", "hello", "forged");
  });
  await expect.poll(() => alice.page.evaluate(() => seen)).toEqual(["init", "setup", "ready", 7, ["hello", KEEPER]]);
  await alice.page.getByRole("tab", { name: "Probe" }).click();
  await alice.page.getByRole("button", { name: "Ask" }).click();
  await alice.page.getByRole("button", { name: "Yes" }).click();
  await expect.poll(() => alice.page.evaluate(() => seen.at(-1))).toBe(true);

  await keeper.close();
  const own = async (options) =>
    (await foundry.join(KEEPER, options)).page.evaluate(() => game.settings.get("probe", "own"));
  expect([await own(plainly), await own({ ...plainly, browser: "laptop" })]).toEqual([5, 0]);

  expect(await alice.page.evaluate(() => [isSecureContext, canvas.ready, canvas.scene])).toEqual([false, false, null]);
  for (const path of ["game.time", "game.users.tree", "canvas.fog", "CONFIG.Canvas.groups", "foundry.audio"]) {
    await expect(alice.page.evaluate(path)).rejects.toThrow(`does not list ${path}`);
  }
  await expect(alice.page.evaluate(() => Hooks.on("redy", () => {}))).rejects.toThrow("redy");
});

test("takes responses that the server never sent", async () => {
  const foundry = await start(14);
  const keeper = await foundry.join(KEEPER, plainly);
  const outcome = await keeper.page.evaluate(async () => {
    const [scene, heard] = [game.scenes.active, []];
    Hooks.on("createWall", (wall) => heard.push(wall.id));
    const respond = ({ type, action, operation: { parentUuid } }, result) => ({
      type,
      action,
      result,
      userId: game.userId,
      operation: { parentUuid },
    });
    game.socket.emit = (_event, request, answer) => {
      heard.push(request.operation.parent === scene);
      answer(respond(request, [{ ...request.operation.data[0].toObject(), _id: "local00000000000" }]));
    };
    await scene.createEmbeddedDocuments("Wall", [{ c: [0, 0, 1, 1] }]);
    const removal = respond({ type: "Wall", action: "delete", operation: { parentUuid: scene.uuid } }, [heard[1]]);
    const counts = [scene.walls.size];
    for (const listener of game.socket.listeners("modifyDocument")) listener(removal);
    await new Promise(setTimeout);
    counts.push(scene.walls.size);
    scene.updateSource({ walls: [] }, { recursive: false });
    return [...heard, ...counts, scene.walls.size];
  });
  expect(outcome).toEqual([true, "local00000000000", 4, 3, 0]);
  expect(foundry.world.scenes).toEqual([house]);
});

test("lets a test refuse a write, cut one, and restore an older world", async () => {
  const foundry = await start(14, { scenes: [{ ...house, levels: [{ _id: "defaultLevel0000" }] }] });
  const keeper = await foundry.join(KEEPER, plainly);
  await keeper.page.evaluate(async () => {
    const picker = foundry.applications.apps.FilePicker.implementation;
    await picker.createDirectory("data", "worlds/test-world/probe");
    await picker.upload("data", "worlds/test-world/probe", new File(["{}"], "copy.json"));
  });
  const backup = foundry.backup();

  const batch = keeper.page.evaluate(() => {
    const common = { action: "delete", parent: game.scenes.active, deleteAll: true };
    return foundry.documents
      .modifyBatch(["Level", "Token"].map((documentName) => ({ ...common, documentName })))
      .then(Boolean);
  });
  await batch;
  expect(await keeper.page.locator("#notifications .error").textContent()).toContain("last Level");
  const stop = foundry.onWrite(() => Promise.reject(new Error("The disk is full")));
  await expect(keeper.page.evaluate(() => game.scenes.active.delete())).rejects.toThrow("The disk is full");
  expect(foundry.backup()).toEqual(backup);
  stop();

  foundry.onWrite((_request, stage) => stage === "after" && keeper.close());
  const emptying = keeper.page.evaluate(() => game.scenes.active.update({ walls: [] }, { recursive: false }));
  await expect(emptying).rejects.toThrow("closed");
  expect([foundry.world.scenes[0].walls, foundry.world.orphans]).toEqual([[], house.walls]);

  const alice = await foundry.join(ALICE, plainly);
  await foundry.restore(backup, { worldId: "copy" });
  foundry.alter((world) => (world.paused = true));
  await alice.reload();
  const found = await alice.page.evaluate(async () => [
    game.world.id,
    game.paused,
    game.scenes.active.walls.size,
    await (await fetch("worlds/copy/probe/copy.json")).text(),
  ]);
  expect(found).toEqual(["copy", true, 3, "{}"]);
});

test("tests collisions by sense, direction, threshold and limit", async () => {
  const across = (y, rules) => ({ c: [0, y, 1000, y], ...rules });
  const walls = [
    across(100, { dir: 1 }),
    across(200, { sight: 10 }),
    across(300, { sight: 10 }),
    across(500, { sight: 30, threshold: { sight: 2 } }),
  ];
  const foundry = await start(13, { scenes: [{ ...house, walls }] });
  const { page } = await foundry.join(KEEPER);
  const blocked = (from, to) =>
    page.evaluate(
      ([a, b]) =>
        CONFIG.Canvas.polygonBackends.sight.testCollision(a, b, { type: "sight", mode: "any", useThreshold: true }),
      [from, to].map((y) => ({ x: 50, y })),
    );
  expect([await blocked(50, 150), await blocked(150, 50)]).toEqual([true, false]);
  expect([await blocked(150, 250), await blocked(150, 350)]).toEqual([false, true]);
  expect([await blocked(480, 550), await blocked(400, 550)]).toEqual([false, true]);
});

test.skipIf(noSharedData)("keeps and draws scenes saved by 0.7 to v13", async () => {
  const names = Object.keys(REAL_SCENES).filter((name) => name.endsWith(".json"));
  const scenes = names.map((name) => readShared("scenes", name));
  const foundry = await start(14, { scenes });
  const { page } = await foundry.join(KEEPER);
  const viewed = await page.evaluate(async () => {
    for (const scene of game.scenes) await scene.view();
    return JSON.stringify(game.scenes);
  });
  expect(JSON.parse(viewed)).toEqual(scenes);
});
