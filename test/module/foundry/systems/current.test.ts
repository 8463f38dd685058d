import { afterAll, expect, test, vi } from "vitest";
import { gameSystem } from "../../../../module/foundry/systems/current.ts";

afterAll(() => vi.unstubAllGlobals());

function systemFor(id, version) {
  const documentTypes = { Actor: { base: {}, hero: {} } };
  vi.stubGlobal("game", { system: { id, version, documentTypes }, i18n: { format: (key) => key } });
  return gameSystem();
}

test("only a Call of Cthulhu from before version 8 is unsupported", () => {
  expect(systemFor("CoC7", "7.2").whyUnsupported()).toBe("KEYHOLE.systemTooOld");
  expect(systemFor("CoC7", "8.15").whyUnsupported()).toBeNull();
  expect(systemFor("other", "1.0").whyUnsupported()).toBeNull();
});

test("another system keeps its own rolls, and samples are of its own types", () => {
  const { rolls, samples } = systemFor("other", "1.0");
  const on = vi.fn();
  vi.stubGlobal("Hooks", { on });
  rolls.intercept({}, {});
  expect(on).not.toHaveBeenCalled();
  expect([
    samples.placeholderType(),
    samples.npcTypes([{ type: "hero" }]),
    samples.itemTypes(["spell", "feat"]),
  ]).toEqual(["hero", ["hero", "npc"], ["spell"]]);
});
