// A teleport between a protected scene and an open one leaves one token, whatever is cut off and when.
import { expect, test } from "vitest";
import { dropAt } from "../../../support/browser/drops.ts";
import { startTable } from "../../../support/browser/foundry.ts";
import { ALICE, house, HOUSE, id } from "../../../support/play/house.ts";
import { region, teleport } from "../../../support/play/protected.ts";
import { sceneOf } from "../../../support/play/scenes.ts";

const STREET = id("street");

test("a token crosses once, out and in, through drops of Foundry's socket", async () => {
  const world = house(13);
  const regionsTo = (scene) => [
    region(id("way"), [500, 200, 100, 100], [teleport(`Scene.${scene}.Region.${id("landing")}`)]),
    region(id("landing"), [400, 200, 100, 100]),
  ];
  world.scenes[0].regions = regionsTo(STREET);
  world.scenes.push(sceneOf([], { _id: STREET, name: "Street", regions: regionsTo(HOUSE) }));
  const table = await startTable({ world });
  const { keeper, foundry } = table;
  await keeper.protect();
  const alice = await table.join(ALICE, { canvas: true });
  const scenesWithAda = ({ page }) =>
    page.evaluate(() =>
      game.scenes.contents.flatMap(({ id: scene, tokens }) =>
        tokens.filter(({ name, x }) => name === "Ada" && x >= 400).map(() => scene),
      ),
    );
  async function isIn(scene) {
    await expect.poll(() => alice.page.evaluate(() => canvas.ready && canvas.scene.id)).toBe(scene);
    await expect.poll(() => scenesWithAda(keeper)).toEqual([scene]);
    await expect.poll(() => scenesWithAda(alice)).toEqual([scene]);
    expect(foundry.world.scenes.flatMap(({ tokens }) => tokens ?? [])).toHaveLength(scene === STREET ? 1 : 0);
  }
  async function step() {
    await alice.click(450, 250);
    await alice.page.keyboard.press("ArrowRight");
  }

  await isIn(HOUSE);
  for (const isLost of [true, false]) {
    const created = dropAt(table, "Token", isLost);
    await step();
    await created;
    await keeper.restoreSocket();
    await isIn(STREET);

    // The keeper's tab misses the step itself, and then loses the deletion of the token that has left.
    await keeper.dropSocket();
    await step();
    await expect.poll(() => foundry.world.scenes[1].tokens[0].x).toBe(500);
    const deleted = dropAt(table, "Token", isLost);
    await keeper.restoreSocket();
    await deleted;
    await keeper.restoreSocket();
    await isIn(HOUSE);
  }
});
