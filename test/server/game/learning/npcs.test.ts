import { afterEach, describe, expect, test, vi } from "vitest";
import * as mask from "../../../../geometry/sight/mask.ts";
import { LatestMessages } from "../../../../module/foundry/keeper/latest-messages.ts";
import { extra } from "../../../support/play/protected.ts";
import { DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, loadedDice, protectedTable, tableOf } from "../../../support/play/table.ts";

afterEach(() => vi.restoreAllMocks());

function heldBeliefs({ keeperHeard, stage }) {
  const news = new LatestMessages();
  for (const message of keeperHeard) news.keep(message);
  return news.latest("Beliefs", stage).beliefs;
}

const beliefsOf = (table) =>
  heldBeliefs(table).map(
    ({ npc, awareness, investigator, at }) => `${npc} ${awareness} ${investigator} at ${at.x / 16},${at.y / 16}`,
  );

test("an NPC sees an investigator, and goes on thinking them where it saw them last, until it is calmed", () => {
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL]);
  expect(beliefsOf(table)).toEqual([]);
  table.door("open");
  expect(beliefsOf(table)).toEqual(["ghoul sees ada at 550,250"]);
  table.place("ada", 450, 250);
  table.door("closed");
  table.place("ada", 50, 50);
  expect(beliefsOf(table.restart().run(1))).toEqual(["ghoul saw ada at 450,250"]);
  table.command({ kind: "CalmNpcs" });
  expect(beliefsOf(table)).toEqual([]);
});

test("in the dark it sees only an investigator who carries a light", () => {
  const seen = (lantern) => beliefsOf(tableOf(sceneOf([], DARK), [{ ...ADA, lantern }, GHOUL]));
  expect([seen(undefined), seen(100)]).toEqual([[], ["ghoul sees ada at 550,250"]]);
});

test("it takes footsteps to be at the door that they come through, if it passes Listen, and the player learns nothing", () => {
  const walked = (roll) => {
    const table = tableOf(sceneOf(twoRooms()), [{ ...ADA, at: [350, 50], noise: "normal" }, GHOUL], {
      dice: loadedDice({ ghoul: roll }),
    });
    table.p1.walk([350, 450]);
    return table.run(30);
  };
  expect([beliefsOf(walked(73)), beliefsOf(walked(74))]).toEqual([["ghoul heard ada at 600,250"], []]);
  expect(walked(73).p1.bytes).toEqual(walked(74).p1.bytes);
});

describe("a sneaking token", () => {
  test("makes one roll for an approach, against which each listener makes one, and only winners hear it", () => {
    // Stealth 50 rolls Hard. One listener rolls Extreme, and the other a Regular that would have heard a plain sound.
    const dice = loadedDice({ ghoul: 25, ada: 5, bram: 55 });
    const party = [
      { ...ADA, at: [350, 250] },
      { ...ADA, id: "bram", player: "p2", at: [350, 350] },
    ];
    const sneaked = (noise) => {
      const table = tableOf(sceneOf([], DARK), [...party, { ...GHOUL, skills: { Stealth: 50 }, noise }], { dice });
      for (const x of [850, 750, 650, 550, 450]) table.run(19).place("ghoul", x, 250);
      return table.run(20).seats;
    };
    const { p1, p2 } = sneaked("sneaking");
    expect(dice.draws).toEqual(["ghoul", "ada", "bram"]);
    expect([p1.on("sound").length, p1.on("contest"), p2.bytes]).toEqual([5, [], sneaked("silent").p2.bytes]);
  });

  test("that is an investigator's is noticed by the NPCs that win, and not when both fail", () => {
    const noticedBy = (rolls) => {
      const tokens = [{ ...ADA, noise: "sneaking" }, GHOUL, { ...GHOUL, id: "rat" }];
      const table = tableOf(sceneOf([], DARK), tokens, { dice: loadedDice(rolls) });
      table.p1.walk([650, 250]);
      return heldBeliefs(table.run(10)).map(({ npc }) => npc);
    };
    expect([noticedBy({ ada: 20, ghoul: 10, rat: 70 }), noticedBy({ ada: 90, ghoul: 90, rat: 70 })]).toEqual([
      ["ghoul"],
      ["rat"],
    ]);
  });
});

test("twenty NPCs that watch and listen allocate no mask", () => {
  const spies = ["cellsInBeam", "cellsReached"].map((name) => vi.spyOn(mask, name as "cellsInBeam"));
  const masksWith = (count) => {
    for (const spy of spies) spy.mockClear();
    const npcs = Array.from({ length: count }, (_, index) => ({
      id: `npc${index}`,
      at: [650 + 25 * index, 100 + 20 * index],
    }));
    const scene = sceneOf([wall([600, 0, 600, 300])], { ...DARK, lights: [{ x: 500, y: 500, config: { dim: 30 } }] });
    const table = tableOf(scene, [{ ...ADA, noise: "loud" }, ...npcs]);
    table.p1.walk([550, 550]);
    table.run(20);
    for (const { id } of npcs) table.place(id, 900, 550);
    return [heldBeliefs(table).length, spies.map((spy) => spy.mock.calls.length)];
  };
  const [, alone] = masksWith(0);
  expect(Math.min(...alone)).toBeGreaterThan(0);
  expect(masksWith(20)).toEqual([20, alone]);
});

test("unlinked tokens with one id in two scenes each have their own ratings", () => {
  const table = protectedTable(
    ["house", "copy"].map((_id) => ({ ...sceneOf([]), _id, tokens: [extra("rat", 50, 50)] })),
  );
  const traits = (stage, value) => ({
    actor: `${stage}.Token.rat`,
    effects: [],
    ratings: [{ skill: "Listen", value }],
  });
  table.command({ kind: "SetActors", actors: [traits("house", 30), traits("copy", 80)] });
  const listenOn = (stage) => table.live.world.truth.stages.get(stage).tokens.get("rat").ratings[0].value;
  expect(["house", "copy"].map(listenOn)).toEqual([30, 80]);
});
