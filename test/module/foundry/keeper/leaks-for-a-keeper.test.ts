import { expect, test } from "vitest";
import { titledWav } from "../../../support/audio.ts";
import { startTable, walkAdaLoudly } from "../../../support/browser/foundry.ts";
import { ALICE, id } from "../../../support/play/house.ts";
import { ORGAN, passage } from "../../../support/play/passage.ts";

test("the keeper makes sounds and is told who heard, answers a listener, and sees what NPCs know", async () => {
  const table = await startTable({ canvas: true });
  const { keeper } = table;
  await keeper.protect();
  const alice = await table.join(ALICE);
  const press = (client, name) => client.panel.getByRole("button", { name, exact: true }).click();
  await expect.poll(alice.tokens).toContain("Ada 450,250");

  await keeper.open();
  await keeper.panel.getByRole("combobox", { name: "Sound", exact: true }).selectOption("shout");
  await press(keeper, "At a place");
  await keeper.page.locator(".keyhole-sheet").waitFor();
  await keeper.click(750, 350);
  await keeper.panel.getByText("Ada heard it, clear.").waitFor();
  await alice.page.getByText("A shout, clear, at the door").waitFor();

  await walkAdaLoudly(keeper, alice);
  await keeper.panel.getByText("SECRET ghost sees Bram.").waitFor();
  await expect.poll(() => keeper.colourAt(700, 250).then(([red, green]) => red > 1.3 * green)).toBe(true);

  await alice.panel.getByRole("button", { name: /^Listen at the door/ }).click();
  await press(alice, "Ask to push");
  await keeper.open();
  await keeper.panel.getByText(/^Secret roll: \d+ against 60/).waitFor();
  await keeper.panel.getByLabel("What they hear").fill("<b>Wet</b> breathing");
  await press(keeper, "Tell them");
  await keeper.panel.getByText("You told them").waitFor();
  await keeper.photograph("leaks-keeper");
  await press(keeper, "Allow");
  await alice.panel.getByText("<b>Wet</b> breathing").waitFor();
  await alice.panel.getByText("The keeper lets you push the roll.").waitFor();
  expect(await keeper.notices()).toContain("Ada asks to push their Listen roll.");
  await keeper.panel.getByLabel("What they hear").fill("Then a cough");
  await keeper.panel.getByRole("button", { name: "Tell them" }).dblclick();
  await expect
    .poll(() => alice.panel.locator(".keyhole-told").textContent())
    .toBe("<b>Wet</b> breathing\nThen a cough");
  await keeper.panel
    .getByRole("region", { name: "Listening at doors" })
    .getByRole("button", { name: "Dismiss" })
    .click();
  for (const { panel } of [keeper, alice]) await panel.getByText("breathing").waitFor({ state: "detached" });

  await keeper.page.evaluate((token) => canvas.scene.tokens.get(token).delete(), id("ghostToken"));
  await press(keeper, "Make them forget");
  await keeper.panel.getByText("What NPCs know").waitFor({ state: "detached" });
  expect((await alice.received()).includes("SECRET")).toBe(false);
});

test("a keeper who sees as a player gets their glows and ripples, and no audio", async () => {
  const { keeper, foundry } = await startTable({ world: passage(), canvas: true });
  // Without its file, the organ would have no audio to ask for.
  foundry.world.files[ORGAN] = titledWav([200], "organ");
  const isUpload = (response) => response.url().includes("/_keyhole/sounds") && response.ok();
  await Promise.all([keeper.page.waitForResponse(isUpload), keeper.protect()]);
  // A ripple lasts five seconds, and on a busy machine its first frame can take as long.
  await keeper.page.evaluate(() => {
    const [now, since] = [performance.now.bind(performance), performance.now()];
    performance.now = () => since + (now() - since) / 5;
  });
  await keeper.panel.getByLabel("See as").selectOption({ label: "Alice" });
  const isOn = (x, y, looks) => expect.poll(async () => looks(await keeper.colourAt(x, y))).toBe(true);
  await isOn(600, 250, ([red, , blue]) => blue > 200 && blue > red);
  await isOn(585, 250, ([red, , blue]) => red > blue + 40);
  expect((await keeper.received()).includes("/audio/")).toBe(false);
});
