import { expect, test } from "vitest";
import { startTable } from "../../../support/browser/foundry.ts";
import { plain } from "../../../support/pictures.ts";
import { house, HOUSE, id } from "../../../support/play/house.ts";
import { colourInTimeline } from "../../../support/play/record.ts";

test("the keeper's slips in Foundry are undone from the sidebar, and the timeline still has them after a release", async () => {
  const world = house(13);
  world.scenes[0].tokens.splice(1, 1);
  const table = await startTable({ world, canvas: true });
  const { keeper, foundry } = table;
  const { page, panel } = keeper;
  foundry.world.files["maps/SECRET-cellar.webp"] = await plain("green");
  await keeper.protect();
  const onCanvas = () =>
    page.evaluate(
      ([door, ada, ghost]) => [
        canvas.scene.walls.get(door).ds,
        canvas.scene.tokens.get(ada).x,
        canvas.scene.tokens.get(ghost).hidden,
      ],
      [id("door"), id("AdaToken"), id("ghostToken")],
    );
  const button = (name) => panel.getByRole("button", { name, exact: true });

  await page.evaluate(
    (ghost) => canvas.scene.tokens.get(ghost).update({ hidden: false }).then(Boolean),
    id("ghostToken"),
  );
  await button("Undo: you let SECRET ghost appear").waitFor();
  await keeper.click(600, 250);
  await button("Undo: you opened a door").waitFor();
  await keeper.drag([450, 250], [750, 250]);
  await button("Undo: you moved Ada").waitFor();
  expect(await onCanvas()).toEqual([1, 700, false]);

  await button("Undo: you moved Ada").dblclick({ delay: 150 });
  await panel.getByText("Undone: you moved Ada.").waitFor();
  await expect.poll(onCanvas).toEqual([1, 400, false]);
  await keeper.photograph("undo");
  await button("Undo: you opened a door").press("Enter");
  await panel
    .getByRole("status")
    .getByText("Alice was not connected to the scene, and missed the door, more of the map, and SECRET ghoul.")
    .waitFor();
  await button("Undo: you let SECRET ghost appear").waitFor();
  await page.keyboard.press("Enter");
  await button("Nothing to undo").waitFor();
  await expect.poll(onCanvas).toEqual([0, 400, true]);

  await keeper.release();
  const scene = foundry.world.scenes.find(({ _id }) => _id === HOUSE);
  expect([scene.walls.find(({ door }) => door === 1).ds, scene.tokens[0].x, scene.tokens[2].hidden]).toEqual([
    0,
    400,
    true,
  ]);
  await panel.locator("summary", { hasText: "Timeline" }).press("Enter");
  await panel.getByText("Not in a protected scene.").waitFor();
  await panel.getByRole("button", { name: /First saw SECRET ghoul/ }).press("Enter");
  await panel.getByText("In sight: SECRET ghoul (name not shown)").waitFor();
  const isGreen = (x, y) => colourInTimeline(page, x, y).then(([red, green]) => green > 3 * red);
  await expect.poll(() => isGreen(700, 250)).toBe(true);
  expect(await isGreen(700, 550)).toBe(false);
  await panel.locator(".keyhole-controls").evaluate((element) => element.scrollIntoView());
  await keeper.photograph("timeline");
});
