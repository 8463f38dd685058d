import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decode } from "../../../schemas/wire/codec.ts";
import { jsonLines, refusalOf, scratchFile } from "../../support/program.ts";
import { noSharedData, readShared, sharedPath } from "../../support/shared-data.ts";

const SCENE = "test/fixtures/crypt.json";
const SCRIPT = JSON.parse(readFileSync("test/fixtures/crypt-script.json", "utf8"));

const rehearse = (scene, script, ...options) =>
  jsonLines("rehearse", scene, scratchFile("script.json", script), "--as", "p1", ...options);
const on = (lines, channel) => lines.filter((line) => line.channel === channel);

test("a script plays through: a walk, a sound at the door, a closed roll, then the ghoul", () => {
  const lines = rehearse(SCENE, SCRIPT);
  expect(on(lines, "reply")).toMatchObject([{ tick: 0, message: { result: "done" } }]);
  expect(on(lines, "sound")).toMatchObject([{ tick: 20, message: { at: [350, 400], level: 4 } }]);
  expect(
    on(lines, "contest").map(({ tick, message }) => [tick, message.own.target, message.opposition?.target]),
  ).toEqual([
    [40, 55, undefined],
    [60, 55, 64],
  ]);
  expect(on(lines, "snapshot").find(({ message }) => message.entities.length > 1)).toMatchObject({
    tick: 60,
    message: {
      entities: [
        { x: 350, y: 350, observer: true },
        { x: 350, y: 650, observer: false },
      ],
    },
  });
  expect(lines.at(-1).tick).toBe(100);
  for (const { hex, message } of lines)
    expect(decode("PlayerFrame", Buffer.from(hex, "hex")).message.kind).toBe(message.kind);
});

test("the seed defaults to 0, and decides the dice", () => {
  const contests = Array.from({ length: 13 }, (_, id) => ({ ...SCRIPT.steps[5], id }));
  const rolls = (...options) => on(rehearse(SCENE, { ...SCRIPT, steps: contests }, ...options), "contest");
  const byDefault = rolls();
  expect(byDefault).toEqual(rolls("--seed", "0"));
  expect(byDefault).not.toEqual(rolls("--seed", "1"));
  // The thirteenth stays waiting.
  expect(byDefault).toHaveLength(12);
});

test('"rules" chooses the cartridge', () => {
  expect(on(rehearse(SCENE, { ...SCRIPT, rules: "brp" }), "contest")[0].message.own.bands).toEqual([3, 11, 55]);
});

test("a player's replies do not count the keeper's steps", () => {
  const unseen = { do: "move", token: "ghoul", to: [100, 900] };
  expect(rehearse(SCENE, { ...SCRIPT, steps: [unseen, ...SCRIPT.steps] })).toEqual(rehearse(SCENE, SCRIPT));
});

test.each([
  [{ do: "dance" }, "steps[9].do: expected wait, move, walk"],
  [{ ...SCRIPT.steps[3], cue: "👻".repeat(70) }, "steps[9].cue: expected 1 to 256 bytes"],
  [{ do: "wait", seconds: -1 }, "steps[9].seconds: "],
  [{ do: "wait", seconds: 1e9 }, "the waits add up to"],
  [{ do: "move", token: "bat", to: [1, 1] }, 'steps[9]: there is no token "bat"'],
  [{ do: "move", token: "ghoul", to: [5000, 1] }, "steps[9]: that place is off the canvas"],
  [{ do: "walk", token: "ghoul", to: [1, 1] }, 'steps[9]: the token "ghoul" has no player'],
  [{ do: "door", wall: "walls[0]", state: "open" }, 'steps[9]: the wall "walls[0]" is not a door'],
  [{ do: "door", wall: "hatch", state: "open" }, 'steps[9]: there is no wall "hatch"'],
  [SCRIPT.steps[5], `steps[9]: there already is a contest "${SCRIPT.steps[5].id}"`],
  [{ ...SCRIPT.steps[5], id: "b", against: "bat" }, 'steps[9]: there is no token "bat"'],
  [{ ...SCRIPT.steps[5], id: "b", against: "ada" }, "steps[9]: a token cannot contest itself"],
  [{ ...SCRIPT.steps[5], id: "b", opposing: "Occult" }, 'steps[9]: the token "ghoul" has no skill "Occult"'],
  [{ do: "declassify", contest: "b" }, 'steps[9]: there is no contest "b"'],
  [{ ...SCRIPT.steps[5], id: "again", polcy: "declassified" }, 'steps[9]: Unrecognized key: "polcy"'],
])("the step %j is refused", (step, message) => {
  const script = scratchFile("script.json", { ...SCRIPT, steps: [...SCRIPT.steps, step] });
  expect(refusalOf("rehearse", SCENE, script, "--as", "p1")).toContain(`script.json: ${message}`);
});

const skillsOf = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`s${index}`, 1]));

test.each([
  [Array.from({ length: 800 }, (_, id) => ({ id, at: [0, 0] })), "tokens, and the limit is 800"],
  [[{ id: "ada", at: [0, 0] }], 'two tokens have the id "ada"'],
  [[{ id: "bram", player: "p2", at: [0, 0], skills: skillsOf(400) }], "the limit is 4096"],
])("cast %# is refused", (tokens, message) => {
  const script = scratchFile("script.json", { tokens: [...SCRIPT.tokens, ...tokens] });
  expect(refusalOf("rehearse", SCENE, script, "--as", "p1")).toContain(message);
});

test("an unknown player is refused, with those that there are", () => {
  expect(refusalOf("rehearse", SCENE, "test/fixtures/crypt-script.json", "--as", "ada")).toContain(
    'the players are "p1"',
  );
});

describe.skipIf(noSharedData)("the shared rehearsal", () => {
  const play = (change = (script) => script) =>
    rehearse(sharedPath("rehearsal", "cellar.json"), change(readShared("rehearsal", "script.json")));

  test("gives what its README says", () => {
    const lines = play();
    const at = (tick, channel) => on(lines, channel).flatMap((line) => (line.tick === tick ? line.message : []));
    expect(at(0, "snapshot")).toMatchObject([{ entities: [{ x: 550, y: 250, observer: true }] }]);
    expect([at(0, "fog").length, at(0, "scenery")[0].walls.length]).toEqual([1, 5]);
    expect(on(lines, "sound")).toMatchObject([{ tick: 20, message: { at: [600, 250], level: 4 } }]);
    expect(at(60, "contest")).toMatchObject([
      { outcome: expect.stringMatching(/^(won|lost|tied)$/), own: { target: 50 } },
    ]);
    expect(at(60, "contest")[0]).not.toHaveProperty("opposition");
    expect(at(80, "contest")).toMatchObject([
      { ...at(60, "contest")[0], kind: "OpenContest", opposition: { target: 73 } },
    ]);
    expect([at(100, "snapshot")[0].entities.length, at(100, "attributes").length, at(100, "fog").length]).toEqual([
      2, 1, 1,
    ]);
  });

  test("is the same until tick 100 wherever the ghoul starts, and whoever else is in the cellar", () => {
    const early = (lines) => lines.filter(({ tick }) => tick < 100);
    const alone = early(play());
    for (const at of [
      [600, 250],
      [1199, 1],
      [610, 590],
    ]) {
      const crowded = ({ tokens: [ada, ghoul], steps }) => ({
        tokens: [{ id: "bram", player: "p0", at: [650, 250] }, { ...ghoul, at }, { id: "rat", at }, ada],
        steps,
      });
      expect(early(play(crowded))).toEqual(alone);
    }
  });
});
