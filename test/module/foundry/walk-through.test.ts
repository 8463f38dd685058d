// docs/guide/walk-through.md in the stand-in, on the documents of the built compendium.
import { expect, test } from "vitest";
import { contentOf, startTable } from "../../support/browser/foundry.ts";
import { ALICE, KEEPER } from "../../support/play/house.ts";
import { adventureFrom } from "../../support/play/scenario.ts";
import { scratchFolder, start } from "../../support/program.ts";

const USERS = [
  { _id: KEEPER, name: "Keeper", role: 4 },
  { _id: ALICE, name: "Alice", role: 1 },
];

// The stand-in migrates nothing, so as v14 it shows the scene on a level of its own making.
const generation = Number(process.env.KEYHOLE_SEED ?? 1) % 2 ? 13 : 14;

test("the compendium's house is protected, played and released", async () => {
  const { adventure } = await adventureFrom((await start("serve", "--data", scratchFolder())).origin);
  const [scene] = adventure.scenes;
  const world = { users: USERS, scenes: [{ ...scene, active: true }], actors: adventure.actors };
  const table = await startTable({ generation, world, canvas: true });
  const { keeper, foundry } = table;
  await keeper.protect(scene._id);
  const alice = await table.join(ALICE);
  const heard = (text) => alice.page.getByRole("log").getByText(text).first().waitFor();
  const seen = () =>
    alice.page.evaluate(() => canvas.scene.tokens.map(({ name, x, y }) => `${name} ${x + 50},${y + 50}`));
  const hasMapAt = (x, y) => alice.colourAt(x, y).then((colour) => Math.max(...colour) > 20);
  let nellAt = [950, 950];
  const walk = async (...to) => {
    await alice.drag(nellAt, (nellAt = to));
    await expect.poll(seen).toContain(`Nell ${to.join()}`);
  };
  const sound = async (cue) => {
    await keeper.open();
    await keeper.panel.getByRole("combobox", { name: "Sound", exact: true }).selectOption(cue);
    await keeper.pressButton("From the selected token");
  };

  await expect.poll(seen).toEqual(["Nell 950,950", "Tobias 2850,450"]);
  await expect.poll(() => hasMapAt(1000, 700)).toBe(true);
  expect(await keeper.panel.innerText()).not.toMatch(/Narrow gaps|may show|will not get|no token|no vision/);
  await walk(1150, 850);
  await keeper.click(1450, 750);
  await sound("growl");
  await heard("A growl, muffled, at the door");
  await alice.open();
  await alice.panel.getByRole("button", { name: "Listen at the door to the east" }).click();
  await keeper.panel.getByText(/^Secret roll: \d+ against 70/).waitFor();
  await alice.photograph("walk-through-door");

  await keeper.click(1200, 850);
  await expect.poll(seen).toContain("A shape 1450,750");
  await expect.poll(() => hasMapAt(1400, 900)).toBe(true);
  await keeper.photograph("walk-through-keeper");
  await keeper.pressButton("Undo: you opened a door");
  await expect.poll(seen).toHaveLength(2);
  await expect.poll(() => hasMapAt(1400, 900)).toBe(false);

  await keeper.panel.getByLabel("Selected tokens move").selectOption("Sneaking");
  await keeper.panel.getByLabel("Who tries: skill").selectOption({ label: "Stealth 55" });
  await keeper.panel.getByLabel("Against whom: skill").selectOption({ label: "Listen 47" });
  await keeper.pressButton("Roll");
  const [keep, outcome] = [
    alice.panel.getByRole("button", { name: "Keep the roll" }),
    alice.panel.getByText(/^(Won|Lost|Both failed)$/),
  ];
  await keep.or(outcome).waitFor();
  if (await keep.isVisible()) await keep.click();
  await outcome.waitFor();
  expect(await alice.panel.innerText()).not.toContain("against 47");
  await keeper.panel.getByLabel("Declassify").click();
  await alice.panel.getByText(/The opposition: \d+ against 47/).waitFor();

  await alice.click(1200, 850);
  await expect.poll(seen).toHaveLength(3);
  await walk(1350, 850);
  await walk(1350, 650);
  await walk(1550, 650);
  const knowsTheDoor = () => alice.page.evaluate(() => canvas.scene.walls.some(({ door, c }) => door && c[1] === 600));
  expect(await knowsTheDoor()).toBe(false);
  await keeper.panel.getByRole("group", { name: "Secret door 1" }).getByLabel("Alice").click();
  await expect.poll(knowsTheDoor).toBe(true);
  await alice.click(1550, 600);
  await expect.poll(() => hasMapAt(1550, 450)).toBe(true);
  await walk(1550, 350);
  await alice.page.getByRole("button", { name: "Go through" }).first().click();
  await expect.poll(seen).toContain("Nell 5150,250");
  await alice.photograph("walk-through-cellar");
  expect((await alice.received()).toString("latin1")).not.toMatch(/Lodger|house\/(ground|cellar)/);

  await keeper.panel.getByRole("heading", { name: "Timeline" }).click();
  await keeper.panel
    .getByRole("button", { name: /First saw Lodger/ })
    .last()
    .click();
  await keeper.panel.getByText("In sight: Lodger (name not shown)").waitFor();

  await keeper.release(scene._id);
  const played = structuredClone(table.original);
  Object.assign(
    played.scenes[0].tokens.find(({ name }) => name === "Nell"),
    { x: 5100, y: 200 },
  );
  for (const wall of played.scenes[0].walls)
    if (["1200,800,1200,900", "1500,600,1600,600"].includes(wall.c.join())) wall.ds = 1;
  const released = contentOf(foundry.world);
  expect(released.scenes).toEqual(played.scenes);
  // A win has ticked a skill of Nell's.
  const others = ({ actors }) => actors.filter(({ name }) => name !== "Nell");
  expect(others(released)).toEqual(others(played));
});
