import { describe, expect, test } from "vitest";
import { probe as probeScene } from "../../../server/cli/commands/probe.ts";
import { readScene } from "../../../server/cli/common/input-files.ts";
import { canvasPoint } from "../../../server/game/scene/fields.ts";
import { box, sceneOf } from "../../support/play/scenes.ts";
import { jsonLines, refusalOf, run, scratchFile } from "../../support/program.ts";
import { noSharedData, readShared } from "../../support/shared-data.ts";

const SCENE = "test/fixtures/crypt.json";

describe("probe", () => {
  const probe = (scene, from, to) => jsonLines("probe", scene, "--from", from, "--to", to, "--json")[0];

  test("gives sight, path and attenuation, and exits 0 either way", () => {
    expect(probe(SCENE, "100,100", "400, 100")).toEqual({
      sight: "clear",
      path: {
        result: "found",
        length: 300,
        waypoints: [
          [100, 100],
          [400, 100],
        ],
      },
      attenuation: { sound: 0, light: 0 },
    });
    expect(probe(SCENE, "350,100", "350,900")).toEqual({
      sight: "blocked",
      path: { result: "unreachable" },
      attenuation: { sound: 3, light: 5 },
    });
    expect(run("probe", SCENE, "--from", "50,100", "--to", "50,900").stdout).toBe(
      "sight  blocked\npath   unreachable\nsound  halved 12 times\nlight  nothing passes\n",
    );
  });

  test.skipIf(noSharedData)("gives every shared sight case its answer", () => {
    const cases = readShared("sight-cases.json");
    // What the command calls, without a start of the program for each case.
    const answer = ({ walls, viewer, target }) => {
      const { scene } = readScene(scratchFile("case.json", sceneOf(walls)), undefined);
      const [from, to] = [viewer, target].map(([x, y]) => canvasPoint(x, y, "the point"));
      return JSON.parse(probeScene(scene, from, to, true)).sight === "clear";
    };
    expect(cases.length).toBeGreaterThan(30);
    expect(cases.filter((each) => answer(each) !== each.visible).map(({ name }) => name)).toEqual([]);
  });

  test("takes negative coordinates, and a canvas too large to play", () => {
    const scene = scratchFile("a.json", sceneOf(box(-400, -400, -100, -100), { width: 90_000, height: 90_000 }));
    expect(probe(scene, "-500,-250", "-50,-250")).toMatchObject({ sight: "blocked", path: { result: "found" } });
  });

  test.each([
    ...["100", "100,", "a,b", "1,2,3"].map((point) => [point, "Give two numbers"]),
    ["1e9,0", "beyond the limit"],
  ])("refuses the point %s", (point, message) => {
    expect(refusalOf("probe", SCENE, "--from", point, "--to", "0,0")).toContain(message);
  });
});
