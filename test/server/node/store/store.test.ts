// Rooms that share a real store.
import { expect, onTestFinished, test } from "vitest";
import { commitTogether } from "../../../../server/basics/commits.ts";
import { Store } from "../../../../server/node/store/store.ts";
import { moveIn } from "../../../support/play/commands.ts";
import { sceneOf } from "../../../support/play/scenes.ts";
import { ADA, eventsOf, fillDisk, GHOUL, tableOf } from "../../../support/play/table.ts";
import { scratchFolder } from "../../../support/program.ts";

function openStore(folder = scratchFolder()) {
  const store = Store.open(folder);
  onTestFinished(() => store.close());
  return store;
}

const CAST = [
  { ...ADA, lantern: 400 },
  { ...GHOUL, noise: "normal" },
];

test("rooms in one store are kept apart", () => {
  const store = openStore();
  store.log("logs", "a").append("mine");
  store.log("logs", "ab").append("next door");
  expect([...store.log("logs", "a").read()]).toEqual(["mine"]);
});

test("a store from a newer Keyhole is refused", async () => {
  const folder = scratchFolder();
  const store = Store.open(folder);
  store.table("about").set("format", 999);
  await store.close();
  expect(() => Store.open(folder)).toThrow("is in format 999, from a newer Keyhole");
});

test("rooms that commit together lose nothing when one of them cannot write, and only that one freezes", () => {
  const store = openStore();
  const [sound, broken] = ["sound", "broken"].map((world) =>
    tableOf(sceneOf([]), CAST, { log: store.log("logs", world) }),
  );
  const makeRoom = fillDisk(broken.log);
  const tickBoth = () =>
    commitTogether(
      [sound, broken].map(({ live }) => live.playTick()),
      (write) => store.together(write),
    );
  for (const table of [sound, broken]) table.send(moveIn(table.live, "house", "ada", 100, 100));
  tickBoth();
  expect([sound, broken].map(({ live, p1 }) => [live.isFrozen, p1.positions[0]])).toEqual([
    [false, [100, 100]],
    [true, ADA.at],
  ]);
  makeRoom();
  for (let tick = 0; tick < 20; tick++) tickBoth();
  for (const { log, p1 } of [sound, broken]) {
    const placings = eventsOf({ log }, "TokenPlaced");
    expect([placings.length, p1.positions[0], log.last().tick]).toEqual([1, [100, 100], [...log.read()].at(-1).tick]);
  }
});
