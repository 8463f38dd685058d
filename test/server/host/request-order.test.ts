// A keeper's requests that arrive within one tick.
import { expect, test } from "vitest";
import { doorIn } from "../../support/play/commands.ts";
import { sceneOf, twoRooms } from "../../support/play/scenes.ts";
import { ADA, fillDisk, GHOUL, tableOf } from "../../support/play/table.ts";

const ROSTER = { kind: "SetRoster", players: [{ id: "newcomer", name: "", actors: [], stages: [] }] };
const VOUCH = { kind: "Vouch", challenge: "challenge", player: "newcomer" };

function tableWithSignIn() {
  const [table, admitted] = [tableOf(sceneOf([]), [ADA]), []];
  const access = { vouch: (_, { id }) => admitted.push(id), issueCredential: ({ id }) => `${admitted.push(id)}` };
  for (const keeper of table.live.clients.keepers) keeper.session = { isBehind: () => false, access };
  return { table, admitted };
}

test.each([VOUCH, { kind: "IssueCredential", player: "newcomer" }])("$kind follows the roster before it", (command) => {
  const { table, admitted } = tableWithSignIn();
  table.send(ROSTER);
  expect([table.command(command), admitted]).toEqual([undefined, ["newcomer"]]);
});

test("nobody is admitted by a roster that has not been stored", () => {
  const { table, admitted } = tableWithSignIn();
  const makeRoom = fillDisk(table.log);
  for (const command of [ROSTER, VOUCH]) table.send(command);
  table.run(30);
  expect(admitted).toEqual([]);
  makeRoom();
  table.run(20);
  expect(admitted).toEqual(["newcomer"]);
});

test("sight is explained as the commands before it have left it", () => {
  const table = tableOf(sceneOf(twoRooms()), [ADA, GHOUL]);
  table.send(doorIn(table.live, "house", "door", "open"));
  table.command({ kind: "ExplainSight", player: "p1" });
  expect(table.keeperHeard.find(({ id }) => id === table.lastId).unseen).toEqual([]);
});

test("the table gives each request its own answer, and none that has not come", () => {
  const table = tableOf(sceneOf([]), [ADA]);
  expect([table.place("ada", 100, 100), table.p1.walk([110, 100])]).toEqual([undefined, "done"]);
  fillDisk(table.log);
  expect(table.place("ada", 200, 100)).toBe("unanswered");

  const other = tableOf(sceneOf([]), [ADA]);
  other.p1.walk([110, 100]);
  fillDisk(other.log);
  expect(other.p1.walk([200, 100])).toBe("unanswered");
});
