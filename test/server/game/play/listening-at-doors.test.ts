import { describe, expect, test } from "vitest";
import { listening, WHISPER } from "../../../support/play/leaks.ts";
import { hero, release } from "../../../support/play/protected.ts";
import { sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, loadedDice, protectedTable, tableOf } from "../../../support/play/table.ts";

function atTheDoor(roll, others = [GHOUL]) {
  const rolls = { ada: roll };
  const dice = loadedDice(rolls);
  const table = tableOf(sceneOf(twoRooms()), [ADA, ...others], { dice });
  const listen = () => table.p1.intend({ kind: "ListenAt", door: 1 });
  expect(listen()).toBe("done");
  return Object.assign(table, {
    rolls,
    listen,
    push: () => table.p1.intend({ kind: "AskToPush", listening: 1 }),
    answer: (allow) => table.command({ kind: "AnswerPush", listening: 1, allow }),
    hearsWhisper() {
      const before = table.p1.on("sound").length;
      table.sound("ghoul", WHISPER);
      return table.run(20).p1.on("sound").length > before;
    },
  });
}

test("an ear to the door catches a whisper, for as long as it stays there", () => {
  const table = atTheDoor(60);
  expect(table.hearsWhisper()).toBe(true);
  table.place("ada", 350, 250);
  expect([table.hearsWhisper(), table.listen()]).toEqual([false, "out-of-reach"]);
  table.place("ada", 550, 250);
  expect(table.hearsWhisper()).toBe(true);
});

test("a failure, and a success at an empty room, give the same bytes, pushed or not", () => {
  const played = (table) => {
    table.hearsWhisper();
    table.push();
    table.answer(true);
    table.hearsWhisper();
    return table.p1.bytes;
  };
  expect(played(atTheDoor(61))).toEqual(played(atTheDoor(60, [])));
});

test("one roll stands for ten minutes, however often they listen and through a restart", () => {
  const table = atTheDoor(61);
  table.listen();
  table.run(11_000).restart().listen();
  expect([table.dice.draws, table.latest("TrueListenings").listenings]).toMatchObject([
    ["ada"],
    [{ name: "ada", check: { roll: 61, target: 60 } }],
  ]);
  table.run(1000).listen();
  expect([table.dice.draws.length, table.p1.on("contest").at(-1).id]).toEqual([2, 2]);
});

test("a roll is pushed once, and only with the keeper's consent", () => {
  const table = atTheDoor(61);
  table.rolls.ada = 1;
  expect(table.answer(true)).toBe("nobody is asking to push that roll");
  expect([table.push(), table.hearsWhisper(), table.answer(true), table.hearsWhisper(), table.push()]).toEqual([
    "done",
    false,
    undefined,
    true,
    "not-found",
  ]);
  expect(table.p1.on("contest").map(({ push }) => push)).toEqual(["unasked", "asked", "granted"]);

  const refused = atTheDoor(61);
  refused.push();
  refused.answer(false);
  expect([refused.dice.draws, refused.p1.on("contest").at(-1).push, refused.push()]).toEqual([
    ["ada"],
    "refused",
    "not-found",
  ]);
});

test("pushing a roll that had succeeded loses nothing", () => {
  const table = atTheDoor(60);
  table.rolls.ada = 100;
  table.push();
  table.answer(true);
  expect(table.hearsWhisper()).toBe(true);
});

test("the keeper's words go to the listener alone, and outlast a reload", () => {
  const table = atTheDoor(99, [{ ...ADA, id: "bram", player: "p2", at: [550, 350] }]);
  table.command({ kind: "TellListener", listening: 1, text: "Dripping <b>water</b>" });
  table.p1.startAfresh();
  expect(table.run(1).p1.on("contest")).toEqual([
    { kind: "Listening", id: 1, push: "unasked", told: "Dripping <b>water</b>", isOver: false },
  ]);
  expect([table.seats.p2.on("contest"), table.seats.p2.intend({ kind: "AskToPush", listening: 1 })]).toEqual([
    [],
    "not-found",
  ]);
});

test("an ear to either leaf of a double door catches a whisper", () => {
  const walls = [...twoRooms().slice(0, -1), wall([600, 300, 600, 400], { door: 1 }), wall([600, 400, 600, 600])];
  for (const door of [1, 2]) {
    const table = listening(sceneOf(walls), [{ ...ADA, at: [550, 300] }, GHOUL]);
    table.p1.intend({ kind: "ListenAt", door });
    table.sound("ghoul", WHISPER);
    expect(table.run(20).p1.on("sound")).toHaveLength(1);
  }
});

describe("the cards", () => {
  const areOver = (table) => [
    table.p1.disclosed.listenings.get(1).isOver,
    table.latest("TrueListenings").listenings[0]?.isOver ?? true,
  ];
  const tell = (table, text) => table.command({ kind: "TellListener", listening: 1, text });

  test("go when the listener leaves the door, and come back with the same roll", () => {
    const table = atTheDoor(60);
    expect(areOver(table)).toEqual([false, false]);
    table.place("ada", 350, 250);
    expect([areOver(table), table.push()]).toEqual([[true, true], "not-found"]);
    table.place("ada", 550, 250);
    table.listen();
    expect([areOver(table), table.dice.draws]).toEqual([[false, false], ["ada"]]);
  });

  test("keep all that the keeper has told, away from the door too, for ten minutes", () => {
    const table = atTheDoor(60);
    tell(table, "Dripping");
    tell(table, "Then a cough");
    table.place("ada", 350, 250);
    expect(table.run(11_000).p1.disclosed.listenings.get(1)).toMatchObject({ told: "Dripping\nThen a cough" });
    expect([areOver(table), areOver(table.run(1000))]).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  test("come back for words that are told after the roll has lapsed", () => {
    const table = atTheDoor(60).run(12_001);
    tell(table, "Too late?");
    expect([areOver(table.run(11_000)), table.push()]).toEqual([[false, false], "not-found"]);
  });

  test("go although another listening begins in the tick in which the roll lapses", () => {
    const table = atTheDoor(60);
    table.tick += 20_000;
    table.restart().listen();
    expect([...table.p1.disclosed.listenings.values()].map(({ isOver }) => isOver)).toEqual([true, false]);
  });

  test("are not those of a player who has lost the token", () => {
    const table = protectedTable(sceneOf(twoRooms(), { _id: "house", tokens: [hero("p1", 550, 250)] }));
    table.p1.intend({ kind: "ListenAt", door: 1 });
    table.edit("tokens/p1", { actorId: "p2Actor" });
    const before = table.run(1).p1.on("contest").length;
    expect(table.p2.intend({ kind: "ListenAt", door: 1 })).toBe("done");
    tell(table, "Dripping");
    expect(table.p1.on("contest")).toHaveLength(before);
    expect(table.p2.on("contest").at(-1)).toMatchObject({ told: "Dripping", isOver: false });
  });

  test("go at Release", () => {
    const table = protectedTable(sceneOf(twoRooms(), { _id: "house", tokens: [hero("p1", 550, 250)] }));
    expect(table.p1.intend({ kind: "ListenAt", door: 1 })).toBe("done");
    tell(table, "Dripping");
    release(table);
    expect(areOver(table)).toEqual([true, true]);
  });

  test("go when the keeper dismisses theirs", () => {
    const table = atTheDoor(60);
    table.command({ kind: "DismissListening", listening: 1 });
    expect(areOver(table)).toEqual([true, true]);
  });
});
