// A tick is stored before anyone is told of it.
import { expect, test, vi } from "vitest";
import { replay } from "../../../server/game/world/world.ts";
import { tickToResumeAt } from "../../../server/host/world/first-tick.ts";
import { contestIn, doorIn } from "../../support/play/commands.ts";
import { at, sceneOf, twoRooms } from "../../support/play/scenes.ts";
import { ADA, fillDisk, GHOUL, loadedDice, memoryLog, tableOf } from "../../support/play/table.ts";

test("a tick is committed once, before any frame of it is sent, and an idle tick writes nothing", () => {
  const log = memoryLog();
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL], { log });
  const sentSoFar = () => [table.p1.received.length, table.keeperHeard.length];
  const before = sentSoFar();
  const atCommit = [];
  vi.spyOn(log, "append").mockImplementation(() => atCommit.push(sentSoFar()));
  table.p1.send({ kind: "Walk", entity: 1, waypoints: [at(560, 250)] });
  table.door("open");
  table.run(100);
  expect(atCommit).toEqual([before]);
  expect(table.p1.positions).toHaveLength(2);
});

test("a failed write discloses nothing and freezes the room, and play resumes with the same dice", () => {
  const [log, dice] = [memoryLog(), loadedDice({ ada: 20, ghoul: 40 })];
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL], { log, dice });
  const makeRoom = fillDisk(log);
  table.p1.received.length = table.keeperHeard.length = 0;
  table.send(doorIn(table.live, "house", "door", "open"));
  table.send(contestIn(table.live, "house", "a"));
  table.run(50).p1.reconnect();
  expect(table.p1.walk([100, 100])).toBe("frozen");
  expect(table.p1.received.map(({ channel }) => channel)).toEqual(["reply"]);
  expect(table.keeperHeard).toEqual([{ kind: "Frozen", cause: { text: "no space left", values: [] } }]);
  expect(table.place("ghoul", 100, 100)).toMatch(/frozen/);

  makeRoom();
  table.run(20);
  expect(table.p1.positions).toEqual([
    [550, 250],
    [750, 250],
  ]);
  expect([table.p1.on("contest").filter(({ own }) => own).length, dice.draws, table.latest("Thawed")]).toEqual([
    1,
    ["ghoul", "ada"],
    { kind: "Thawed" },
  ]);
  expect(replay(log.read()).world.truth.contests.size).toBe(1);
});

test("a room resumes at a tick that does not tell when its log was last written", () => {
  expect([tickToResumeAt(5000, 10), tickToResumeAt(5000, 4999)]).toEqual([5000, 5000]);
  expect([tickToResumeAt(0, 10), tickToResumeAt(0, 4999)]).toEqual([72_000, 72_000]);
});
