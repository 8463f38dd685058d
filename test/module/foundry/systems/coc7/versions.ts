// Other versions of the game system.
import { describe, expect, test } from "vitest";
import { startTable } from "../../../../support/browser/foundry.ts";
import { house, id } from "../../../../support/play/house.ts";

export const testVersions = (theSystem) =>
  describe("a change of version", () => {
    test("the system's update waits for the vault, and then reaches vaulted NPCs", async () => {
      const world = house(13);
      world.actors[2].img = "systems/CoC7/artwork/icons/cultist.svg";
      const table = await startTable({ world, system: await theSystem() });
      const { keeper, foundry } = table;
      const update = keeper.page.locator("dialog [data-action=ok]");
      const stamp = () => foundry.world.settings["CoC7.systemUpdateVersion"];
      await keeper.protect();
      await table.server.stop();
      await table.alterWorld(({ settings }) => (settings["CoC7.systemUpdateVersion"] = "8.1"));

      await update.click();
      await expect
        .poll(() => keeper.notices("warning"))
        .toEqual([expect.stringContaining("miss the NPCs of The house")]);
      expect(stamp()).toBe("8.1");

      await table.restartServer();
      await keeper.open();
      await keeper.isProtected();
      await keeper.page.waitForFunction((ghoul) => game.actors.has(ghoul), id("ghoulActor"));
      await update.click();
      // It then asks for the ids of skills that it does not know.
      await keeper.page.locator(".application.coc7.dialog [data-action=okay]").click();
      await expect.poll(stamp).toBe("8.15");
      await keeper.release();
      expect(foundry.world.actors.find(({ _id }) => _id === id("ghoulActor")).img).toBe(
        "systems/CoC7/assets/icons/cultist.svg",
      );
    });

    test("version 7 is refused, with the reason", async () => {
      const table = await startTable({ system: await theSystem() });
      const { keeper } = table;
      await keeper.page.evaluate(() => {
        game.system.version = "7.24";
        // That version has these on the item itself.
        for (const field of ["value", "bonusDice"])
          Object.defineProperty(CONFIG.Item.documentClass.prototype, field, {
            get() {
              return this.system[field];
            },
          });
      });
      await keeper.press("Protect");
      await expect.poll(() => keeper.notices("error")).toEqual([expect.stringMatching(/needs version 8.* has 7\.24/)]);
      table.expectOriginal();
    });
  });
