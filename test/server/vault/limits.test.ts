// The commands and setups that a room refuses to take.
import { expect, test } from "vitest";
import { sceneOf } from "../../support/play/scenes.ts";
import { ADA, memoryLog, setupOf, tableOf } from "../../support/play/table.ts";

const ratings = (length) => Array.from({ length }, (_, index) => ({ skill: `s${index}`, value: 1 }));

test.each([
  [
    "players",
    500,
    (length) => ({
      kind: "SetRoster",
      players: Array.from({ length }, (_, index) => ({ id: `p${index}`, name: "", actors: [], stages: [] })),
    }),
  ],
  ["ratings", 32, (length) => ({ kind: "SetActors", actors: [{ actor: "a", effects: [], ratings: ratings(length) }] })],
  [
    "numbers",
    2000,
    (length) => ({ kind: "NoteSheets", investigators: [{ actor: "a", name: "", claims: [], pools: ratings(length) }] }),
  ],
])("a command may have so many %s, and no more than %i", (unit, most, commandOf) => {
  const table = tableOf(sceneOf([]), [ADA]);
  expect(table.command(commandOf(most + 1))).toMatch(new RegExp(`has ${most + 1} ${unit}.*the limit is ${most}$`));
  expect(table.command(commandOf(most))).toBeUndefined();
});

test.each([
  [sceneOf([], { width: 30_000, height: 30_000 }), [], "the canvas needs 361 fog chunks"],
  [
    sceneOf([]),
    Array.from({ length: 801 }, (_, id) => ({ id, at: [0, 0] })),
    "the scene has 801 tokens, and the limit is 800",
  ],
  [sceneOf([]), [ADA, ADA], 'two tokens have the id "ada"'],
  [
    sceneOf([]),
    [{ ...ADA, skills: Object.fromEntries(Array.from({ length: 400 }, (_, n) => [n, 1])) }],
    "the limit is 4096",
  ],
])("setup %# is refused before anything is stored", (scene, tokens, message) => {
  const log = memoryLog();
  expect(() => tableOf(scene, tokens, { log })).toThrow(message);
  expect(log.entries).toEqual([]);
});

test("a room's scene is never replaced", () => {
  const table = tableOf(sceneOf([]), [ADA]);
  expect(() => table.room.openScene(setupOf(sceneOf([]), []))).toThrow('the room already has the scene "Test"');
});
