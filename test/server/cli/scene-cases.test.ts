// Small scenes with the right result, played through the built program.
import { expect, test } from "vitest";
import { jsonLines, scratchFile } from "../../support/program.ts";
import { noSharedData, readShared } from "../../support/shared-data.ts";

/** The file also has cases for what is not built. */
const SIGHT_CASES = 11;

function check({ scene, script, expect: { others, notInView = [], ...unread } }) {
  expect(unread).toEqual({});
  const messages = jsonLines(
    "rehearse",
    scratchFile("scene.json", scene),
    scratchFile("script.json", script),
    "--as",
    "p1",
  ).map(({ message }) => message);
  const last = (kind) => messages.findLast((message) => message.kind === kind);
  expect(last("Snapshot").entities).toHaveLength(1 + others);
  for (const point of notInView) {
    const [column, row] = point.map((pixels) => Math.floor((16 * pixels) / last("Scenery").gridSize));
    expect(last("FogView").lit.filter(([each, from, to]) => each === row && from <= column && column < to)).toEqual([]);
  }
}

test.skipIf(noSharedData)("the shared cases of what Foundry would not show hold in a rehearsal", () => {
  const cases = readShared("scene-cases.json").cases.filter(({ issue }) => issue === SIGHT_CASES);
  expect(cases).toHaveLength(6);
  for (const each of cases) expect(() => check(each), each.name).not.toThrow();
});

test("a rehearsal knows where the padding and the roofs are, though it has no pictures", () => {
  const npc = (x, y, elevation = 0) => ({ x, y, elevation });
  const scene = {
    width: 800,
    height: 400,
    padding: 0.2,
    grid: { size: 100, distance: 5 },
    environment: { globalLight: { enabled: true } },
    background: { src: "lawn.png" },
    walls: [],
    tiles: [
      { x: 700, y: 100, width: 300, height: 200, elevation: 10, occlusion: { mode: 1 }, texture: { src: "shed.png" } },
    ],
    tokens: [npc(0, 200), npc(800, 150), npc(500, 400, -5), npc(500, 200)],
  };
  check({
    scene,
    script: { tokens: [{ id: "ada", player: "p1", at: [250, 250] }] },
    expect: { others: 1, notInView: [[50, 250]] },
  });
});
