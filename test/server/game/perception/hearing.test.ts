// The routes of a sound on one floor, and who catches it.
import { expect, test } from "vitest";
import { closets, GUNSHOT, listening, SHOUT, TALK, WHISPER } from "../../../support/play/leaks.ts";
import { DARK, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, loadedDice, tableOf } from "../../../support/play/table.ts";

const soundsOf = ({ p1 }) => p1.on("sound").map(({ at, level }) => [at.x / 16, at.y / 16, level]);

/** Ada passes every Listen roll. */
function heard(walls, radius, { ada = ADA.at, ghoul = GHOUL.at, scene = {} } = {}) {
  const tokens = [
    { ...ADA, at: ada },
    { ...GHOUL, at: ghoul },
  ];
  const table = listening(sceneOf(walls, scene), tokens);
  table.sound("ghoul", radius);
  return soundsOf(table.run(40));
}

test("through a closed door a shout is loud, talk is faint, and a whisper is lost", () => {
  expect([SHOUT, TALK, WHISPER].map((radius) => heard(twoRooms(), radius))).toEqual([
    [[600, 250, 4]],
    [[600, 250, 2]],
    [],
  ]);
});

test("a sound comes from the door's middle wherever in the hall the listener stands", () => {
  for (const ada of [
    [50, 50],
    [599, 10],
    [590, 590],
    [300, 250],
  ]) {
    expect(heard(twoRooms(), SHOUT, { ada, ghoul: [1150, 550] })).toEqual([[600, 250, 4]]);
  }
});

test("an open door is clearer than a closed one, and a window is an aperture too", () => {
  const [ada, ghoul] = [
    [550, 350],
    [650, 550],
  ];
  expect(heard(twoRooms(), TALK, { ada, ghoul })).toEqual([[600, 250, 1]]);
  expect(heard(twoRooms({ door: 1, ds: 1 }), TALK, { ada, ghoul })).toEqual([[600, 250, 3]]);
  expect(heard(twoRooms({ sight: 0 }), SHOUT, { ada, ghoul })).toEqual([[600, 250, 4]]);
});

test("stone stops a shout, and a gunshot comes through at a lattice point on the listener's side", () => {
  expect(heard(twoRooms({}), SHOUT)).toEqual([]);
  expect(heard(twoRooms({}), GUNSHOT, { ada: [150, 150] })).toEqual([[550, 150, 4]]);
});

test("a sound comes round a corner at a lattice point that the listener can see", () => {
  const [[x, y], ...others] = heard([wall([600, 0, 600, 400])], SHOUT, { ada: [150, 50] });
  expect([x % 100, y % 100, others]).toEqual([50, 50, []]);
  expect(Math.hypot(x - 600, y - 400)).toBeLessThan(150);
});

test("a sound that only passes in front of a door does not come from it", () => {
  const walls = [
    wall([600, 0, 600, 400]),
    wall([0, 500, 500, 500]),
    wall([500, 500, 600, 500], { door: 1 }),
    wall([600, 500, 1200, 500]),
  ];
  expect(heard(walls, SHOUT, { ada: [150, 50] })[0].slice(0, 2)).not.toEqual([550, 500]);
});

test("in the dark a source is heard at its zone's representative, and in view where it stands", () => {
  expect(heard([], SHOUT, { ghoul: [890, 10], scene: DARK })).toEqual([[750, 150, 4]]);
  expect(heard([], SHOUT, { ghoul: [890, 10] })).toEqual([[890, 10, 4]]);
});

test.each([100, 1100, 2500])("in open air a sound of radius %i is heard that far, and no further", (radius) => {
  const from = (distance) =>
    heard([], radius, { ada: [50 + distance, 250], ghoul: [50, 250], scene: { width: 4000 } }).length;
  expect([from(radius), from(radius + 1)]).toEqual([1, 0]);
});

test("how far a sound is heard from its aperture depends on its level alone", () => {
  const reach = (radius) => [250, 199].map((x) => heard(twoRooms(), radius, { ada: [x, 250] }).length);
  expect([reach(2000), reach(2370)]).toEqual([
    [1, 0],
    [1, 0],
  ]);
});

test("a source that sounds on every tick is heard once a second, on the slot's boundary, at its strongest", () => {
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL, { id: "rat", at: [1100, 100] }]);
  for (let count = 0; count < 60; count++) {
    table.send({ kind: "MakeSound", token: "rat", cue: "squeak", radius: 4000 * 16 });
    table.sound("ghoul", count === 25 ? SHOUT : 4000);
  }
  const sounds = table.run(40).p1.received.filter(({ channel }) => channel === "sound");
  expect(sounds.map(({ tick, message }) => [tick, message.level])).toEqual([
    [20, 3],
    [40, 4],
    [60, 3],
  ]);
});

test("only the eight strongest apertures are heard in a slot", () => {
  const { lefts, walls } = closets(10);
  const table = tableOf(sceneOf(walls), [
    { ...ADA, at: [500, 500] },
    ...lefts.map((x) => ({ id: `${x}`, at: [x + 50, 50] })),
  ]);
  for (const x of lefts) table.sound(`${x}`, x < 200 ? 4000 : SHOUT);
  expect(soundsOf(table.run(20))).toEqual(lefts.slice(2).map((x) => [x + 50, 100, 4]));
});

test("Listen is rolled once for a run of faint sounds, and never for a clear one", () => {
  const dice = loadedDice({ ada: 99 });
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL], { dice });
  table.sound("ghoul", SHOUT);
  for (let count = 0; count < 10; count++) table.run(400).restart().sound("ghoul", TALK);
  expect([dice.draws, soundsOf(table).length]).toEqual([["ada"], 1]);
  table.run(900).sound("ghoul", TALK);
  expect(dice.draws).toEqual(["ada", "ada"]);
});

test("a token moves silently unless it has a noise, and a party does not hear its own steps", () => {
  const stepsHeard = (noise) => {
    const table = tableOf(sceneOf(twoRooms()), [
      { ...ADA, noise },
      { ...GHOUL, noise },
    ]);
    table.p1.walk([500, 250]);
    table.place("ghoul", 700, 250);
    return soundsOf(table.run(40));
  };
  expect([undefined, "sneaking", "loud"].map(stepsHeard)).toEqual([[], [], [[600, 250, 3]]]);
});
