// The commands and scenes that a world refuses to take.
import { expect, test } from "vitest";
import { protecting } from "../../support/play/protected.ts";
import { sceneOf } from "../../support/play/scenes.ts";
import { ADA, Table, tableOf } from "../../support/play/table.ts";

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
  [{ width: 30_000, height: 30_000 }, "the canvas needs 361 fog chunks"],
  [{ tokens: Array.from({ length: 801 }, () => ({})) }, "the scene has 801 tokens, and the limit is 800"],
])("scene %# is refused before it leaves Foundry", (fields, message) => {
  const table = new Table([]);
  expect(() => table.carryOut(protecting(sceneOf([], { _id: "house", ...fields })))).toThrow(message);
  expect(table.live.vault.state.protections.get("house").phase).toBe("uploading");
});
