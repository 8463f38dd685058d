// docs/guide/walk-through.md in the console, with real dice, from the link that serve prints.
import { expect, test } from "vitest";
import { near, openConsole, positionsIn } from "../../../support/browser/browser.ts";
import { colourInTimeline } from "../../../support/play/record.ts";
import { at } from "../../../support/play/scenes.ts";
import { scratchFolder, start } from "../../../support/program.ts";

const [STUDY_DOOR, SECRET_DOOR] = [
  [1200, 850],
  [1550, 600],
];

function hueOf([red, green, blue]) {
  if (Math.max(red, green, blue) < 16) return "nothing";
  return red > 1.5 * green ? "red" : green > 1.2 * red && green > blue ? "green" : blue > 1.2 * red ? "blue" : "grey";
}

async function openDemo() {
  const server = await start("serve", "--data", scratchFolder());
  const screen = await openConsole(server.link);
  const { page, truth, player, sent, keeperSaw } = screen;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const shows = (half, x, y, hue) => expect.poll(async () => hueOf(await half.colourAt(x, y))).toBe(hue);
  const heard = (text) => page.locator("#journal").getByText(text).first().waitFor();
  const look = async (name) => {
    // The map fades in over a few frames.
    for (let frame = 0; frame < 3 && !process.env.KEYHOLE_NO_SCREENSHOTS; frame++) {
      await page.evaluate(() => drawNow());
      await page.waitForTimeout(250);
    }
    await screen.photograph(`walk-through-${name}`);
  };
  const walk = async (x, y) => {
    await player.click(x, y);
    await expect.poll(() => positionsIn(screen)[0]).toEqual(near(x, y));
  };
  let lodgerAt = [1450, 750];
  const dragLodger = async (...to) => {
    await truth.drag(lodgerAt, (lodgerAt = to));
    await expect.poll(() => keeperSaw("TrueCast").tokens[2].at.x / 16).toEqual(near(to[0])[0]);
  };
  /** Sounds leave on whole seconds, and a still player gets a snapshot each second. */
  const soundsOf = async (act) => {
    const before = sent("sound").length;
    await act();
    const snapshots = sent("snapshot").length;
    await expect.poll(() => sent("snapshot").length).toBeGreaterThan(snapshots + 2);
    return sent("sound").slice(before);
  };
  const seesLodger = () => positionsIn(screen).some(([x, y]) => Math.hypot(x - lodgerAt[0], y - lodgerAt[1]) < 30);

  const expectNoSecretSent = () => expect(screen.playerBytes().toString("latin1")).not.toMatch(/lodger|webp|upstairs/i);
  await expect.poll(() => positionsIn(screen)?.[0]).toEqual([950, 950]);
  return { ...screen, screen, press, shows, heard, look, walk, dragLodger, soundsOf, seesLodger, expectNoSecretSent };
}

test("steps 1 to 4: the map arrives, and light and sound come through a door", async () => {
  const { page, truth, player, sent, keeperSaw, press, shows, heard, look, walk, soundsOf, expectNoSecretSent } =
    await openDemo();
  // 1. The map arrives.
  await shows(truth, 1400, 955, "green");
  await shows(player, 965, 250, "nothing");
  await look("0-start");
  await walk(1050, 550);
  await shows(player, 965, 250, "red");
  await shows(player, 1400, 955, "nothing");
  await look("1-map");

  // 2. Light under a door, and 3. a sound through it.
  await walk(1150, 850);
  expect(sent("light").at(-1)).toMatchObject({ at: at(...STUDY_DOOR), level: 4 });
  await heard("Light from something out of sight, at the door.");
  await press("Growls");
  await heard("A growl, muffled, at the door.");
  await look("3-growl");

  // 4. Listen.
  await press("Listen at the door to the east");
  await page.getByText(/^Nell listens at a door: rolled \d+ against 70/).waitFor();
  const [{ check }] = keeperSaw("TrueListenings").listenings;
  const whisper = await soundsOf(() => press("Whispers"));
  expect(whisper).toMatchObject(check.roll <= 70 ? [{ at: at(...STUDY_DOOR), level: 1 }] : []);
  if (check.roll <= 70) await heard("Something, very faint, at the door.");
  await look("4-listen");
  expectNoSecretSent();
});

test("steps 5 and 12: an opened door is undone, and the timeline has what it showed", async () => {
  const { page, truth, player, sent, press, shows, look, walk, seesLodger, expectNoSecretSent } = await openDemo();
  await walk(1150, 850);

  // 5. Undo.
  expect(sent("attributes")).toHaveLength(1);
  await truth.click(...STUDY_DOOR);
  await expect.poll(seesLodger).toBe(true);
  await shows(player, 1400, 955, "green");
  await look("5-opened");
  await press("Undo: you opened a door");
  await page
    .locator(".keyhole-undone")
    .getByText(/Nell's player was connected, and saw .*Lodger/)
    .waitFor();
  await shows(player, 1400, 955, "nothing");
  expect(seesLodger()).toBe(false);
  await look("5-undone");
  expectNoSecretSent();

  // 12. The timeline.
  await press("Timeline");
  await page
    .getByRole("button", { name: /First saw Lodger/ })
    .last()
    .click();
  await page.getByText("In sight: Lodger (name not shown)").waitFor();
  await expect.poll(async () => hueOf(await colourInTimeline(page, 1400, 955))).toBe("green");
  await look("12-timeline");
  await press("Close");
});

test("steps 6 to 9: a curtain, a window, a sneak and a closed contest, which starting afresh forgets", async () => {
  const {
    screen,
    page,
    sent,
    keeperSaw,
    press,
    heard,
    look,
    walk,
    dragLodger,
    soundsOf,
    seesLodger,
    expectNoSecretSent,
  } = await openDemo();
  await walk(1150, 850);

  // 6. The curtain, and 7. the window.
  await soundsOf(() => dragLodger(650, 850));
  await press("Talks");
  await heard("Voices, muffled, to the west.");
  expect(seesLodger()).toBe(false);
  await look("6-curtain");
  await dragLodger(150, 850);
  await walk(650, 850);
  await expect.poll(seesLodger).toBe(true);
  await soundsOf(() => undefined);
  expect(await soundsOf(() => press("Whispers"))).toEqual([]);
  await look("7-window");

  // 8. The sneak.
  await page.getByLabel("How it moves").selectOption("Sneaks");
  await expect.poll(() => keeperSaw("TrueCast").tokens[2].gait).toBe("sneaking");
  const steps = await soundsOf(() => dragLodger(950, 750));
  expect(steps.filter(({ level }) => level > 2)).toEqual([]);
  expect(seesLodger()).toBe(false);
  await look("8-sneak");

  // 9. A closed contest.
  await press("Roll");
  await heard("The opposition's numbers were not sent.");
  await look("9-closed");
  await press("Declassify");
  await heard(/The opposition: rolled \d+ against 47/);
  expectNoSecretSent();

  await press("Start afresh");
  await expect.poll(() => positionsIn(screen)?.[0]).toEqual([950, 950]);
  expect(sent("contest")).toEqual([]);
});

test("steps 10 and 11: a secret door and stairs, of which nothing is left in another player's view", async () => {
  const { screen, page, player, sent, keeperSaw, press, shows, heard, look, walk, dragLodger, expectNoSecretSent } =
    await openDemo();
  await dragLodger(950, 750);

  // 10. The secret door.
  await walk(1150, 850);
  await player.click(...STUDY_DOOR);
  await expect.poll(() => keeperSaw("TrueScene").walls.some(({ state }) => state === "open")).toBe(true);
  await walk(1350, 850);
  await walk(1550, 670);
  const doorsKnown = () => sent("scenery").flatMap(({ doors = [] }) => doors.map(({ a }) => a.y / 16));
  expect(doorsKnown()).not.toContain(600);
  await look("10-wall");
  await page.getByLabel("Reveal secret doors").check();
  await expect.poll(doorsKnown).toContain(600);
  await player.click(...SECRET_DOOR);
  await walk(1550, 350);
  await look("10-secret");

  // 11. Stairs, and sound from above.
  await press("Go down");
  await expect.poll(() => page.getByLabel("Floor").inputValue()).toBe("cellar");
  await press("Shouts");
  await heard(/^A shout, \w+, from above\.$/);
  await shows(player, 1450, 450, "grey");
  await look("11-cellar");
  expectNoSecretSent();

  await page.locator("#viewer").selectOption("Tobias's player");
  await expect.poll(() => page.getByLabel("Floor").inputValue()).toBe("upstairs");
  await expect.poll(() => positionsIn(screen)?.[0]).toEqual([1050, 450]);
  await shows(player, 965, 350, "red");
  await shows(player, 1550, 450, "nothing");
  await look("13-tobias");
});
