import { describe, expect, test } from "vitest";
import { bringTo } from "../../../../support/browser/cuts.ts";
import { startTable } from "../../../../support/browser/foundry.ts";
import { house, HOUSE } from "../../../../support/play/house.ts";

describe.each([13, 14])("a locked darkness in the v%i stand-in", (generation) => {
  async function start() {
    const world = house(generation);
    Object.assign(world.scenes[0].environment, { darknessLevel: 0.7, darknessLock: true });
    const table = await startTable({ generation, world });
    return Object.assign(table, { stored: () => table.foundry.world.scenes[0].environment });
  }

  test("leaves the shell, holds against an edit, and comes back by Release and by Recover", async () => {
    const table = await start();
    const { keeper } = table;
    await keeper.protect();
    expect(table.stored()).toMatchObject({ darknessLevel: 0, darknessLock: false });
    await keeper.update(`Scene.${HOUSE}`, { "environment.darknessLevel": 0.2 });
    expect((await keeper.shown()).scenes[0].environment.darknessLevel).toBe(0.7);
    await keeper.release();
    table.expectOriginal();

    await keeper.protect();
    await table.server.stop("SIGKILL");
    await keeper.press("Recover from the copy");
    await keeper.answer("yes");
    await keeper.isReleased();
    table.expectOriginal();
    expect(await keeper.notices("warn")).toEqual([]);
  });

  test("can be unlocked and changed while protected, and outlasts transfers that are cut while it is unlocked", async () => {
    const table = await start();
    const { keeper, foundry } = table;
    keeper.page.on("dialog", (dialog) => void dialog.accept());
    const cutWhileUnlocked = async (button) => {
      const isCut = new Promise((resolve) => {
        const stop = foundry.onWrite((_request, stage) => {
          if (stage !== "after" || table.stored().darknessLock || !table.stored().darknessLevel) return;
          resolve(stop());
          throw new Error("No answer");
        });
      });
      await keeper.press(button);
      await keeper.answer("yes");
      await isCut;
      await keeper.reload();
    };
    await cutWhileUnlocked("Protect");
    await bringTo(keeper, "protected");
    expect((await keeper.shown()).scenes[0].environment.darknessLock).toBe(true);
    for (const environment of [{ darknessLock: false }, { darknessLevel: 0.4 }, { darknessLock: true }])
      await keeper.update(`Scene.${HOUSE}`, { environment });
    await cutWhileUnlocked("Release");
    await bringTo(keeper, "open");
    table.original.scenes[0].environment.darknessLevel = 0.4;
    table.expectOriginal();
  });
});
