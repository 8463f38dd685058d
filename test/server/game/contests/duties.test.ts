import { expect, test } from "vitest";
import { decode, encode } from "../../../../schemas/wire/codec.ts";
import { ada, contestTable, entrant, ghoul, move, NOTHING } from "../../../support/play/figures.ts";
import { hero, region, teleport } from "../../../support/play/protected.ts";
import { sceneOf } from "../../../support/play/scenes.ts";
import { protectedTable } from "../../../support/play/table.ts";

const [MARK, OTHER_MARK] = ["a", "b"].map((letter) => letter.repeat(16));

/** Its first duty is a loss of Sanity. */
function start() {
  const table = contestTable({ ghoul: 90 });
  const shake = () =>
    table.start("sanity", entrant(ghoul(), move("plain", "Sanity", 50)), entrant(ada(), NOTHING), { lossFailed: "1" });
  shake();
  return Object.assign(table, { shake, listed: () => table.latest("Duties").duties });
}

function anotherTab(table) {
  const heard = [];
  const tab = table.live.connect({ role: "keeper" }, undefined, (frame) =>
    heard.push(decode("KeeperFrame", frame).message),
  );
  function command(fields) {
    tab.receive(encode("KeeperRequest", { id: ++table.lastId, command: fields }));
    table.run(1);
    return heard.findLast(({ kind }) => kind === "KeeperReply").refusal?.text;
  }
  return { ...tab, command };
}

test("one connection holds a duty until it ends, and the duty keeps its first mark across a restart", () => {
  const table = start();
  const other = anotherTab(table);
  expect(other.command({ kind: "ClaimDuty", duty: 1, mark: MARK })).toBeUndefined();
  const claim = () => table.command({ kind: "ClaimDuty", duty: 1, mark: OTHER_MARK });
  const refuse = () => table.command({ kind: "RefuseDuty", duty: 1, reason: "gone" });
  expect([claim(), refuse()]).toEqual(["another tab is doing that", "another tab is doing that"]);
  other.close();
  expect(claim()).toBeUndefined();
  expect(table.restart().run(1).listed()).toMatchObject([{ id: 1, task: "sanity", mark: MARK }]);
  const finish = () => table.command({ kind: "FinishDuty", duty: 1 });
  expect([finish(), finish(), claim(), table.listed()]).toEqual([
    undefined,
    undefined,
    "that duty is no longer open",
    [],
  ]);
});

test("a refused duty cannot be claimed, and stays until it is dismissed", () => {
  const table = start();
  table.command({ kind: "RefuseDuty", duty: 1, reason: "gone" });
  expect(table.restart().run(1).listed()).toMatchObject([{ refusal: "gone" }]);
  expect(table.command({ kind: "ClaimDuty", duty: 1, mark: MARK })).toBe("that duty is no longer open");
  table.command({ kind: "FinishDuty", duty: 1 });
  expect(table.listed()).toEqual([]);
});

test("a mark has the form of an id", () => {
  expect(start().command({ kind: "ClaimDuty", duty: 1, mark: "a.b" })).toBe("a mark is 16 letters and digits");
});

test("no duty is dropped, however many wait", () => {
  const table = start();
  for (let count = 0; count < 200; count++)
    table.send({ kind: "AskCrossing", token: `token ${count}`, destination: "there" });
  expect(table.run(1).listed()).toHaveLength(201);
});

test("a crossing is one duty, however often it is asked for, and outlasts its token's place", () => {
  const regions = [region("out", [100, 100, 100, 100], [teleport("Scene.street.Region.kerb", { choice: true })])];
  const table = protectedTable(sceneOf([], { regions, tokens: [hero("p1", 150, 150)] }));
  for (const notice of [1, 2]) {
    table.p1.intend({ kind: "TakeWay", entity: 1, way: 0 });
    table.command({ kind: "TakeNotice", notice });
    table.command({ kind: "AskCrossing", token: "Scene.street.Token.p2", destination: "Scene.house.Region.out" });
  }
  table.edit("tokens/p1", null);
  expect(table.latest("Duties").duties).toMatchObject([
    { task: "cross", figure: "Scene.house.Token.p1", item: "Scene.street.Region.kerb" },
    { task: "cross", figure: "Scene.street.Token.p2", item: "Scene.house.Region.out" },
  ]);
});

test("a reply says whether its refusal is a fault of the storage", () => {
  const table = protectedTable(sceneOf([]));
  const isFault = (refusal) => refusal && table.latest("KeeperReply").isStorageFault;
  const pause = () => table.command({ kind: "SetPaused", paused: true });
  expect(isFault(table.command({ kind: "TakeNotice", notice: 1 }))).toBe(false);
  table.log.append = table.vaultLog.append = () => {
    throw new Error("no room");
  };
  expect(isFault(table.edit("notes/a", {}))).toBe(true);
  pause();
  expect(isFault(pause())).toBe(true);
});
