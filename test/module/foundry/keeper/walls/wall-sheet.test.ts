import { expect, test } from "vitest";
import { contentOf, startTable } from "../../../../support/browser/foundry.ts";
import { house, HOUSE, id } from "../../../../support/play/house.ts";

const [DOOR, SECRET_DOOR, NORTH, EAST, SOUTH] = ["door", "SECRETwall", "wall0x", "wall1x", "wall2x"].map(id);

const wallsIn = ({ scenes }) =>
  Object.fromEntries(scenes.find(({ _id }) => _id === HOUSE).walls.map(({ _stats, ...wall }) => [wall._id, wall]));

function wallFormOf({ page }) {
  const form = page.locator(".wall-form");
  const select = (ids) =>
    page.evaluate((all) => {
      canvas.walls.releaseAll();
      for (const each of all) canvas.walls.get(each).control({ releaseOthers: false });
    }, ids);
  return {
    form,
    select,
    material: form.getByLabel("Material"),
    chosen: () => form.getByLabel("Material").locator("option:checked").textContent(),
    sound: form.getByLabel("Sound that passes"),
    light: form.getByLabel("Light that passes"),
    open: async (...ids) => {
      await select(ids);
      await page.evaluate(
        (all) =>
          all.length > 1 && game.release.generation >= 14 ? standIn.openWallPalette() : standIn.openWallSheet(all[0]),
        ids,
      );
    },
    save: async () => {
      await form.locator("[type=submit]").click();
      if (await page.locator("#wall-palette").count()) await form.getByLabel("Close Window").click();
      await form.waitFor({ state: "detached" });
    },
  };
}

test.each([13, 14])("in the v%i stand-in, materials go to the vault, for one wall or many", async (generation) => {
  const world = house(generation);
  // Foundry stores every field, so its own share of the form changes nothing.
  const usual = { move: 20, light: 20, sight: 20, sound: 20, door: 0 };
  const given = { [NORTH]: { keyhole: { material: "wood", optic: 5 } }, [EAST]: { keyhole: { material: "plaster" } } };
  world.scenes[0].walls = world.scenes[0].walls.map((wall) => ({ ...usual, flags: given[wall._id] ?? {}, ...wall }));
  const before = wallsIn(contentOf(world));
  const { keeper, foundry } = await startTable({ generation, world, canvas: true });
  const { form, select, material, chosen, sound, light, open, save } = wallFormOf(keeper);
  await keeper.protect();
  const written = [];
  foundry.onWrite((request) => void written.push(request));

  await open(SECRET_DOOR);
  expect(await chosen()).toBe("Automatic: as the wall round it");
  await save();

  await open(DOOR);
  expect([await chosen(), await sound.getAttribute("placeholder")]).toEqual(["Automatic: Door", "12.5"]);
  await form.getByLabel("sight", { exact: true }).selectOption("None");
  expect(await chosen()).toBe("Automatic: Glass");
  await form.getByLabel("sight", { exact: true }).selectOption("Normal");
  await material.selectOption("Shutter");
  expect([await sound.getAttribute("placeholder"), await light.getAttribute("placeholder")]).toEqual(["25", "12.5"]);
  await sound.pressSequentially("6.25");
  expect(await form.textContent()).toContain("A sound loses 24 squares");
  await keeper.photograph(`wall-sheet-${generation}`);
  await save();

  // A choice that is not saved is forgotten, and walls that differ stay so.
  await open(NORTH, EAST, SOUTH);
  await material.selectOption("Bars");
  await form.getByLabel("Close Window").click();
  await open(NORTH, EAST, SOUTH);
  expect(await form.locator(".keyhole-materials").count()).toBe(1);
  expect([await chosen(), await light.getAttribute("placeholder")]).toEqual(Array(2).fill("These walls differ"));
  await keeper.photograph(`wall-sheet-many-${generation}`);
  await save();

  await open(NORTH, SOUTH);
  if (generation >= 14) {
    await material.selectOption("Bars");
    await select([EAST]);
    expect(await chosen()).toBe("Plaster");
    await select([]);
    expect(await material.count()).toBe(0);
    await select([NORTH, SOUTH]);
  }
  await material.selectOption("Curtain");
  await save();

  // After a reload, only the vault can have them.
  await keeper.isConnected();
  await keeper.reload();
  const edited = (key, keyhole) => ({ [key]: { ...before[key], flags: { keyhole } } });
  await expect
    .poll(async () => wallsIn(await keeper.shown()))
    .toEqual({
      ...before,
      ...edited(DOOR, { material: "shutter", acoustic: 6.25 }),
      ...edited(NORTH, { material: "curtain", optic: 5 }),
      ...edited(SOUTH, { material: "curtain" }),
    });
  expect(written.filter(({ type }) => type === "Wall")).toEqual([]);
  expect(JSON.stringify([written, foundry.world])).not.toMatch(/shutter|curtain/);
});
