// The sounds of play: from other floors, of steps and doors, and from the soundboard.
import { describe, expect, test } from "vitest";
import { SHOUT, TALK } from "../../../support/play/leaks.ts";
import { extra, hero, region } from "../../../support/play/protected.ts";
import { box, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, loadedDice, protectedTable, tableOf, viewerOf } from "../../../support/play/table.ts";

function sharpEars(table) {
  table.command({
    kind: "SetActors",
    actors: [{ actor: "p1Actor", effects: [], ratings: [{ skill: "Listen", value: 999 }] }],
  });
  return table;
}

describe("between floors", () => {
  const levels = ["cellar", "ground", "attic"].map((_id, index) => ({ _id, elevation: { bottom: 20 * index } }));
  const heard = (level, radius, { from = [790, 410], walls = [], regions = [], on = "ground" } = {}) => {
    const tokens = [hero("p1", 350, 250, { level: on }), extra("rat", ...from, { level })];
    const table = sharpEars(protectedTable(sceneOf(walls, { levels, regions, tokens })));
    table.sound("rat", radius);
    return table
      .run(20)
      .p1.on("sound")
      .map(({ at: { x, y }, level: loudness, from: bearing }) => [x / 16, y / 16, loudness, bearing]);
  };

  test("a sound comes from above or below its zone, and each floor costs it what a door would", () => {
    expect([heard("attic", TALK), heard("cellar", SHOUT)]).toEqual([
      [[750, 450, 2, "above"]],
      [[750, 450, 4, "below"]],
    ]);
    expect([TALK, SHOUT].map((radius) => heard("attic", radius, { on: "cellar" }))).toEqual([
      [],
      [[750, 450, 3, "above"]],
    ]);
  });

  test("it comes more easily by the stairs", () => {
    const regions = [region("stairs", [100, 100, 100, 100], [{ type: "changeLevel" }])];
    expect(heard("attic", TALK, { regions })).toEqual([[150, 150, 3, "above"]]);
  });

  test("over a stone room next door, it comes through the ceiling of the listener's own", () => {
    const [[x, , ...rest]] = heard("attic", 3400, { walls: [wall([600, 0, 600, 600], { levels: ["ground"] })] });
    expect([x < 600, ...rest]).toEqual([true, 3, "above"]);
  });
});

describe("at a table", () => {
  const house = (ghoul = {}, door = { door: 1 }) =>
    protectedTable(
      sceneOf(twoRooms(door), {
        tokens: [hero("p1", 550, 350), hero("p2", 650, 250), extra("ghoul", 750, 250, ghoul)],
      }),
    );
  const cuesOf = (table) => {
    const { clips } = viewerOf(table);
    return table
      .run(20)
      .p1.on("sound")
      .map(({ clip }) => `${clips[clip - 1].recording.cue} ${clips[clip - 1].level}`);
  };

  test("an NPC that the keeper moves is heard to walk, unless it is hidden or silent or the game is paused", () => {
    const moved = (prepare, ghoul?) => {
      const table = sharpEars(house(ghoul));
      table.command(prepare ?? { kind: "SetPaused", paused: false });
      table.edit("tokens/ghoul", { x: 800 }, true);
      return cuesOf(table);
    };
    const gait = (chosen) => ({ kind: "SetGait", tokens: ["ghoul"], gait: chosen });
    expect([moved(), moved(gait("loud")), moved(gait("normal"), { hidden: true })]).toEqual([
      ["footsteps 2"],
      ["footsteps 3"],
      ["footsteps 2"],
    ]);
    expect([
      moved(gait("silent")),
      moved({ kind: "SetPaused", paused: true }),
      moved(undefined, { hidden: true }),
    ]).toEqual([[], [], []]);
  });

  test("a door is heard when a player uses it, and when the keeper does if it has a sound in Foundry", () => {
    const byHand = sharpEars(house());
    byHand.p2.intend({ kind: "UseDoor", door: 1, open: true });
    const byKeeper = (door, ds) => {
      const table = sharpEars(house({}, { door: 1, ...door }));
      table.edit("walls/door", { ds }, true);
      return cuesOf(table);
    };
    expect([cuesOf(byHand), byKeeper({ doorSound: "woodCreaky" }, 1)]).toEqual([["door 3"], ["door 4"]]);
    expect([byKeeper({}, 1), byKeeper({ doorSound: "woodCreaky" }, 2)]).toEqual([[], []]);
  });

  test("a player chooses how their own token moves, and cannot make it silent", () => {
    const { p1 } = house();
    const choose = (gait, entity = 1) => [
      p1.intend({ kind: "ChooseGait", entity, gait }),
      p1.disclosed.attributes.get(1).gait,
    ];
    expect([choose("sneaking"), choose("silent"), choose("loud", 2)]).toEqual([
      ["done", "sneaking"],
      ["not-found", "sneaking"],
      ["not-found", "sneaking"],
    ]);
  });
});

test("the soundboard says who heard, who missed it, and nothing of those whom it did not reach", () => {
  const tokens = [
    ADA,
    { ...ADA, id: "bram", player: "p2", at: [450, 250] },
    GHOUL,
    { id: "rat", at: [1150, 550] },
    { id: "walled", at: [50, 550] },
  ];
  const table = tableOf(sceneOf([...twoRooms(), ...box(0, 500, 100, 600)]), tokens, {
    dice: loadedDice({ ada: 1, bram: 99 }),
  });
  table.sound("ghoul", TALK);
  expect(table.latest("SoundReport")).toEqual({
    kind: "SoundReport",
    cue: "growl",
    hearers: [
      { name: "ada", isInvestigator: true, level: 2, noticed: true },
      { name: "bram", isInvestigator: true, level: 2, noticed: false },
      { name: "rat", isInvestigator: false, level: 3, noticed: true },
    ],
  });
});

test("a creaking door that the keeper shuts is clear from both sides, and so is a whisper in plain view", () => {
  const tokens = [hero("p1", 550, 250), hero("p2", 650, 250), extra("ghoul", 750, 250)];
  const table = protectedTable(sceneOf(twoRooms({ door: 1, ds: 1, doorSound: "woodCreaky" }), { tokens }));
  table.door("closed");
  table.run(20).sound("ghoul", 600);
  expect([table.run(20).p1, table.p2].map((seat) => seat.on("sound").map(({ level }) => level))).toEqual([[4], [4, 4]]);
});
