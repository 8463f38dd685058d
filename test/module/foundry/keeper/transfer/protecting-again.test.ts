import { expect, test } from "vitest";
import { startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, HOUSE, id } from "../../../../support/play/house.ts";

test("a player's map follows a scene that is resized while released, and the keeper is told if its walls do not", async () => {
  const { keeper, join } = await startTable({ canvas: true });
  const resize = async (change) => {
    await keeper.release();
    await change();
    await keeper.protect();
  };
  await keeper.update(`Scene.${HOUSE}.Token.${id("BramToken")}`, { hidden: true });
  await keeper.protect();
  for (const x of [900, 400]) await keeper.update(`Scene.${HOUSE}.Token.${id("AdaToken")}`, { x });
  await resize(() => keeper.update(`Scene.${HOUSE}`, { padding: 0.05 }));
  const alice = await join(ALICE);
  await expect.poll(alice.tokens).toEqual(["Ada 550,350"]);
  const isShown = async (x, y) => Math.max(...(await alice.colourAt(x, y)).slice(0, 3)) > 20;
  // The cellar, and what lay behind its secret door.
  await expect.poll(async () => [await isShown(850, 200), await isShown(1100, 650)]).toEqual([true, false]);
  await alice.photograph("map-after-resize");

  await resize(() =>
    keeper.page.evaluate(() =>
      canvas.scene.update({ width: 2400, walls: canvas.scene.toObject().walls }).then(Boolean),
    ),
  );
  const notice = keeper.panel.getByRole("alert").filter({ hasText: "Most walls of “The house” did not move" });
  await notice.scrollIntoViewIfNeeded();
  await keeper.photograph("map-out-of-line");
  await notice.getByRole("button", { name: "Dismiss" }).click();
  await notice.waitFor({ state: "detached" });
});
