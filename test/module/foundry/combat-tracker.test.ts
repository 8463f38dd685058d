import { expect, test } from "vitest";
import { secretsIn, startTable } from "../../support/browser/foundry.ts";
import { ALICE, house, HOUSE, id } from "../../support/play/house.ts";

const [ADA, BRAM, GHOUL, GHOST] = ["Ada", "Bram", "ghoul", "ghost"].map((name) => id(`${name}Token`));

function world() {
  const built = structuredClone(house(13));
  for (const [index, value] of [60, 40, 55, 85].entries()) {
    const { system } = built.actors[index];
    system.characteristics = { ...system.characteristics, dex: { value } };
    system.special = { attacksPerRound: "3" };
  }
  return built;
}

const act = (client, name, ...values) => client.page.evaluate(([key, rest]) => standIn[key](...rest), [name, values]);
const rowsOf = (client) => async () =>
  (await act(client, "tracker")).map(
    ({ name, initiative, isCurrent }) => `${isCurrent ? ">" : ""}${name} ${initiative}`,
  );

test("a fight gives players ranks, and an NPC only once they have seen it", async () => {
  const table = await startTable({ world: world() });
  const { keeper, foundry } = table;
  await keeper.protect();
  const alice = await table.join(ALICE, { canvas: true });
  await alice.isConnected();
  const rows = rowsOf(alice);
  const fight = keeper.panel.getByRole("region", { name: "Fight" });
  const edit = (token, changes) => keeper.update(`Scene.${HOUSE}.Token.${token}`, changes);
  const enlisted = () =>
    keeper.page.evaluate(() => game.scenes.active.tokens.filter(({ flags }) => flags.keyhole).length);
  const writes = [];
  // The vault's encrypted copy is uploaded after any edit, and announced to nobody.
  foundry.onWrite((request, stage) => {
    if (stage === "before" && request.type !== "File") writes.push(JSON.stringify(request));
  });
  // New ids, and times, are all that may differ between two fights.
  const taken = () => writes.splice(0).map((each) => each.replace(/\b(?!\w+00\b)\w{16}\b|\d{13}/g, "_"));
  const begin = async () => {
    await keeper.startFight([ADA, BRAM]);
    await act(keeper, "nextTurn");
    await expect.poll(rows).toEqual(["Ada 2", ">Bram 1"]);
    return taken();
  };

  const withoutNpcs = await begin();
  await act(keeper, "endCombat");
  taken();
  await act(keeper, "toggleCombat", [GHOUL, GHOST]);
  expect(writes).toEqual([]);
  expect(await begin()).toEqual(withoutNpcs);

  // Ada sees the ghoul, and after a reload, when she no longer does, Bram sees it.
  await edit(ADA, { x: 700 });
  await expect.poll(alice.tokens).toContain("A shape 850,250");
  await edit(ADA, { x: 400 });
  await expect.poll(alice.tokens).not.toContain("A shape 850,250");
  // A tab that closes while the copy is behind says so in a world setting.
  await keeper.isRedrawn();
  await expect.poll(() => keeper.panel.getByText(/Saving…|Updating the copy…/).count()).toBe(0);
  await keeper.reload();
  await keeper.isConnected();
  await fight.getByText("Not in the tracker. Acts after Ada.").waitFor();
  expect(writes).toEqual([]);
  await edit(BRAM, { x: 700 });
  await expect.poll(rows).toEqual(["Ada 3", "A shape 2", ">Bram 1"]);

  await keeper.page.evaluate(() => {
    const send = Reflect.get(WebSocket.prototype, "send");
    window.sent = [];
    WebSocket.prototype.send = function (bytes) {
      if (typeof bytes !== "string") sent.push(new TextDecoder().decode(bytes));
      send.call(this, bytes);
    };
  });
  const lastRound = () => keeper.page.evaluate(() => sent.findLast((text) => text.includes("Actor.")));
  await act(keeper, "nextTurn");
  await expect.poll(lastRound).toContain(`${foundry.world.combats[0]._id} 2`);
  expect(await lastRound()).toContain(`Token.${GHOST}.Actor.`);
  await fight.getByText("Round 2").waitFor();
  await keeper.photograph("combat-tracker");
  await keeper.panel.getByRole("button", { name: "Next round" }).click();
  await expect.poll(keeper.notices).toContain("A new round has begun.");
  expect(await lastRound()).not.toContain("Token.");

  await keeper.gunButton("A shape").dispatchEvent("click");
  await expect.poll(rows).toEqual(["A shape 3", ">Ada 2", "Bram 1"]);
  // A DEX that a player has changed waits for the keeper's next act.
  await alice.page.evaluate(() =>
    game.actors.getName("Ada").update({ "system.characteristics.dex.value": 1 }).then(Boolean),
  );
  const ownRow = () => alice.page.evaluate(() => canvas.scene.tokens.getName("Ada").combatant.actor.name);
  expect(await ownRow()).toBe("Ada");
  await alice.gunButton("Ada").dispatchEvent("click");
  await expect.poll(rows).toEqual([">Ada 3", "A shape 2", "Bram 1"]);
  await fight.getByRole("button", { name: "Show", exact: true }).click();
  await expect.poll(async () => (await rows()).length).toBe(4);
  await act(keeper, "rollInitiative");
  await expect.poll(rows).toEqual(["A shape 1 4", "A shape 2 3", ">Ada 2", "Bram 1"]);
  await edit(GHOUL, { name: "The butler", displayName: 30 });
  await act(keeper, "toggleCombat", [GHOST]);
  await expect.poll(rows).toEqual(["The butler 3", ">Ada 2", "Bram 1"]);

  // The stand-in lets a player advance only a combat that they own.
  await keeper.page.evaluate(() => game.combats.contents[0].update({ "ownership.default": 3 }).then(Boolean));
  await act(alice, "nextRound");
  await fight.getByText("Round 3").waitFor();
  expect(await keeper.page.evaluate(() => sent.join())).not.toContain(`${foundry.world.combats[0]._id} 3`);

  expect(writes.join().match(/"initiative":\d\d/)).toBeNull();
  expect([secretsIn(foundry.world), foundry.world.messages]).toEqual([[], []]);
  expect((await alice.received()).toString("latin1").match(/SECRET|ghoul|ghost/)).toBeNull();
  await act(keeper, "endCombat");
  await expect.poll(enlisted).toBe(0);

  await act(keeper, "toggleCombat", [BRAM, GHOUL, GHOST]);
  await expect.poll(rows).toEqual(["A shape 2", "Bram 1"]);
  await keeper.open();
  await keeper.pressButton("Show its name");
  await expect.poll(rows).toEqual(["The butler 2", "Bram 1"]);
  await keeper.release();
  await expect.poll(rowsOf(keeper)).toEqual(["SECRET ghost 3", "The butler 2", "Bram 1"]);
  await expect.poll(enlisted).toBe(0);
  expect(await rows()).toEqual(["The butler 2", "Bram 1"]);
  expect(await keeper.notices("error")).toEqual([]);
});
