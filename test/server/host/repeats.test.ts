// A client that loses its connection sends again whatever is unanswered, under the same ids.
import { expect, test } from "vitest";
import { REQUESTS_REMEMBERED } from "../../../server/basics/request-ids.ts";
import { sceneOf, twoRooms } from "../../support/play/scenes.ts";
import { ADA, eventsOf, fillDisk, GHOUL, protectedTable, tableOf } from "../../support/play/table.ts";

const twoRoomTable = () => tableOf(sceneOf(twoRooms()), [ADA, GHOUL]);

test("a long burst that is sent again is not carried out again, and the memory of it is bounded", () => {
  const table = twoRoomTable();
  const burst = () => {
    for (let id = 1; id <= 1000; id++) table.send({ kind: "CalmNpcs" }, id);
    table.run(1);
  };
  burst();
  table.restart();
  burst();
  expect(eventsOf(table, "NpcsCalmed")).toHaveLength(1000);

  for (let id = 1; id <= REQUESTS_REMEMBERED; id++) table.send({ kind: "SetActors", actors: [] }, 1000 + id);
  expect(table.run(1).live.world.truth.carriedOut.get("keeper")).toHaveLength(REQUESTS_REMEMBERED);
});

const WALL = {
  kind: "WriteDocuments",
  protection: "house",
  edits: [{ key: "walls/new", json: '{"_id":"new","c":[0,0,9,9]}', base: 0 }],
};

test.each([
  ["deleted", null],
  ["changed", { c: [0, 0, 5, 5] }],
])("a repeated edit is answered as before and does nothing, though the wall has since been %s", (_, change) => {
  const table = protectedTable(sceneOf(twoRooms()));
  table.command(WALL, 900);
  const answer = table.latest("KeeperReply");
  table.edit("walls/new", change);
  const stored = table.vaultLog.entries.length;
  table.restart().command(WALL, 900);
  expect([table.latest("KeeperReply"), table.vaultLog.entries.length]).toEqual([answer, stored]);
});

const TURN = { kind: "Turn", entity: 1, rotation: 90 };
const repliesTo = (seat, id) => seat.on("reply").flatMap((each) => (each.id === id ? each.result : []));

test("a frozen room refuses neither what it has done nor what it is about to", () => {
  const table = protectedTable(sceneOf(twoRooms()));
  const pause = { kind: "SetPaused", paused: true };
  table.command(WALL, 900);
  table.command(pause, 901);
  const makeRoom = fillDisk(table.log);
  table.restart().send(pause, 902);
  table.run(5).connectKeeper();
  table.keeperHeard.length = 0;
  [WALL, pause, pause, pause].forEach((command, index) => table.send(command, 900 + index));
  const replies = () =>
    table.keeperHeard.flatMap(({ kind, id, refusal }) => (kind === "KeeperReply" ? [[id, !refusal]] : []));
  expect(Object.fromEntries(replies())).toEqual({ 900: true, 901: true, 903: false });
  makeRoom();
  table.run(20);
  expect(Object.fromEntries(replies())).toEqual({ 900: true, 901: true, 902: true, 903: false });
  expect(eventsOf(table, "PausedSet")).toHaveLength(2);
});

test("a player who is too fast is not told so of what has been done, or is about to be", () => {
  const { p1 } = twoRoomTable();
  p1.intend(TURN, 900);
  p1.send(TURN, 901);
  for (let count = 0; count < 50; count++) p1.send(TURN);
  for (const id of [900, 901, 902]) p1.send(TURN, id);
  p1.table.run(1);
  expect([900, 901, 902].map((id) => repliesTo(p1, id))).toEqual([["done", "done"], ["done"], ["too-fast"]]);
});

test("what was refused stays refused, when a slower copy of it arrives", () => {
  const table = twoRoomTable();
  table.command({ kind: "SetPaused", paused: true });
  table.p1.intend(TURN, 900);
  table.command({ kind: "SetPaused", paused: false });
  table.p1.intend(TURN, 900);
  expect([repliesTo(table.p1, 900), eventsOf(table, "TokenTurned")]).toEqual([["paused", "paused"], []]);
});
