// The vault's rules, and how a stage follows its documents, through a room's own frames.
import { expect, test } from "vitest";
import { splitScene } from "../../../module/client/vault/shell.ts";
import { replayVault } from "../../../server/vault/vault.ts";
import { house, HOUSE, id } from "../../support/play/house.ts";
import { at } from "../../support/play/scenes.ts";
import { fillDisk, Table } from "../../support/play/table.ts";

const DOCUMENTS = splitScene(house(13).scenes[0], ["walls", "lights", "tokens"]);
const [ADA, GHOUL, DOOR] = [`tokens/${id("AdaToken")}`, `tokens/${id("ghoulToken")}`, `walls/${id("door")}`];
const protection = "first";

const asJson = (documents) => [...documents].map(([key, data]) => ({ key, json: JSON.stringify(data) }));
const begin = {
  kind: "BeginProtection",
  protection,
  scene: HOUSE,
  name: "The house",
  versions: "",
  width: 1200,
  height: 600,
  generation: 13,
  exemptActors: [],
};

function vaultTable() {
  const table = new Table([{ id: "p1", name: "p1", actors: [], stages: [] }]);
  const read = () => (
    table.command({ kind: "ReadDocuments", protection, since: 0 }),
    table.latest("KeeperReply").documents
  );
  return Object.assign(table, {
    read,
    head: (key) => read().find((document) => document.key === key && !document.isKept),
    enter: (phase) => table.command({ kind: "SetPhase", protection, phase }),
    deposit: (documents) =>
      table.command({
        kind: "Deposit",
        protection,
        documents: asJson(documents),
        sharedActors: [],
        returnedActors: [],
      }),
    edit(key, changes, { base = table.head(key)?.revision ?? 0, placed = false } = {}) {
      const json = changes ? JSON.stringify({ _id: key.split("/")[1], ...DOCUMENTS.get(key), ...changes }) : undefined;
      return table.command({ kind: "WriteDocuments", protection, edits: [{ key, json, base, placed }] });
    },
  });
}

function protectedHouse() {
  const table = vaultTable();
  table.command({ kind: "TakeLease" });
  table.command(begin);
  table.deposit(DOCUMENTS);
  table.enter("removing");
  table.enter("protected");
  table.command({
    kind: "SetRoster",
    players: [{ id: "p1", name: "", actors: [id("AdaActor")], stages: [protection] }],
  });
  table.stage = protection;
  table.p1.startAfresh();
  return table.run(1);
}

const conflictsOf = (table) => table.latest("VaultOverview").conflicts.map(({ key }) => key);

test("a transfer needs the lease, which one connection holds until it returns it or ends", () => {
  const table = vaultTable();
  expect(table.command(begin)).toMatch(/no longer has it/);
  table.command({ kind: "TakeLease" });
  const first = table.keeper;
  table.connectKeeper();
  expect([table.command({ kind: "TakeLease" }), table.command(begin)]).toEqual([
    expect.stringMatching(/another keeper/),
    expect.stringMatching(/no longer/),
  ]);
  first.close();
  expect([table.command({ kind: "TakeLease" }), table.command(begin)]).toEqual([undefined, undefined]);
  expect(table.command({ ...begin, protection: "second" })).toBe('the vault already holds the scene "The house"');
  expect(table.enter("protected")).toBe("a scene cannot go from uploading to protected");
  expect(table.enter("removing")).toBe("the vault does not have the scene itself");
});

test("absence from a deposit deletes nothing, and a different version is kept beside the one in force", () => {
  const table = protectedHouse();
  const older = [[GHOUL, { ...DOCUMENTS.get(GHOUL), x: 1 }]];
  table.deposit(older);
  table.deposit(older);
  expect(table.read().filter(({ isKept }) => !isKept)).toMatchObject(asJson(DOCUMENTS));
  expect(table.read().filter(({ isKept }) => isKept)).toMatchObject(asJson(older));
  expect(conflictsOf(table)).toEqual([GHOUL]);
});

test("every revision can be had again, also after a release", () => {
  const table = protectedHouse();
  const revisions = ["one", "two"].map((name) => (table.edit(GHOUL, { name }), table.head(GHOUL).revision));
  table.edit(GHOUL, null);
  table.enter("releasing");
  table.enter("released");
  const nameAt = (revision) =>
    JSON.parse(replayVault(table.vaultLog.read(), revision).protections.get(protection).documents.get(GHOUL).json)
      ?.name;
  expect([...revisions, Infinity].map(nameAt)).toEqual(["one", "two", undefined]);
});

test("a repeated edit is no conflict, but one on an old revision or during a release is, and is kept", () => {
  const table = protectedHouse();
  const base = table.head(GHOUL).revision;
  table.edit(GHOUL, { name: "one" }, { base });
  table.edit(GHOUL, { name: "one" }, { base });
  expect(conflictsOf(table)).toEqual([]);
  table.edit(GHOUL, { name: "other" }, { base });
  expect(table.latest("KeeperReply").revisions).toEqual([0]);
  table.enter("releasing");
  table.edit(DOOR, { ds: 2 });
  expect(conflictsOf(table)).toEqual([GHOUL, DOOR]);
  expect(table.head(GHOUL).json).toContain('"one"');
});

test("an edit that could not be played, or cannot be written, is refused and changes nothing", () => {
  const table = protectedHouse();
  expect(table.edit(DOOR, { c: [0, 0, 1e7, 0] })).toMatch(/beyond the limit/);
  fillDisk(table.vaultLog);
  expect(table.edit(DOOR, { ds: 1 }, { placed: true })).toBe("the vault cannot be written: no space left");
  expect([table.read(), table.p1.positions.length]).toMatchObject([asJson(DOCUMENTS), 2]);
});

test("play owns a token's place and a door's state until the keeper sets them, and a release writes them down", () => {
  const table = protectedHouse();
  table.p1.walk([550, 250]);
  table.run(10).p1.intend({ kind: "UseDoor", door: 1, open: true });
  table.edit(ADA, { name: "Ada Lovell" });
  table.edit(DOOR, { sound: 0 });
  expect(table.restart().run(1).p1.positions).toEqual([
    [550, 250],
    [150, 450],
    [850, 250],
  ]);

  // To where its document had it all along.
  table.edit(ADA, { name: "Ada Lovell" }, { placed: true });
  expect(table.p1.positions[0]).toEqual([450, 250]);
  expect(table.latest("Placements")).toMatchObject({ tokens: [], doors: [{ id: id("door"), state: "open" }] });

  table.p1.intend({ kind: "Turn", entity: 1, rotation: 450 });
  table.command({ kind: "TakeLease" });
  table.enter("releasing");
  expect([ADA, DOOR].map((key) => JSON.parse(table.head(key).json))).toMatchObject([
    { x: 400, rotation: 90 },
    { ds: 1, sound: 0 },
  ]);
  expect(table.p1.walk([100, 100])).toBe("not-found");
});

test("a stop between the vault's commit and the room's loses nothing", () => {
  const table = protectedHouse();
  const committed = table.log.entries.length;
  table.edit(DOOR, { ds: 1 }, { placed: true });
  table.log.entries.length = committed;
  expect(table.restart().run(1).p1.positions).toHaveLength(3);
});

test("a door that the keeper takes away is missed only by someone who sees or feels its place", () => {
  const table = protectedHouse();
  const doors = () => table.p1.disclosed.scenery.doors.length;
  table.edit("scene", { environment: {} });
  table.edit(DOOR, { door: 0 });
  table.edit(ADA, { x: 0 }, { placed: true });
  expect([doors(), table.p1.intend({ kind: "UseDoor", door: 1, open: true })]).toEqual([1, "out-of-reach"]);
  table.edit("scene", {});
  expect(doors()).toBe(0);
});

test("the keeper's edits behind a door change nothing that a player is sent", () => {
  const [quiet, busy] = [protectedHouse(), protectedHouse()];
  for (const table of [quiet, busy]) table.command({ kind: "SetGait", tokens: [GHOUL.split("/")[1]], gait: "silent" });
  busy.edit(GHOUL, { x: 800, name: "Elder", light: { dim: 3, bright: 3 } }, { placed: true });
  busy.edit("walls/new", { c: [600, 250, 900, 250], door: 1 });
  busy.edit(`tokens/${id("ghostToken")}`, null);
  busy.edit(ADA, { flags: { world: { cursed: true } } });
  busy.edit(DOOR, { ds: 2 }, { placed: true });
  for (const table of [quiet, busy])
    table.run(40 - table.tick).p1.send({ kind: "Walk", entity: 1, waypoints: [at(550, 150)] });
  expect(busy.run(20).p1.bytes).toEqual(quiet.run(20).p1.bytes);
});

test("a scene that a restore has taken out of the vault leaves play", () => {
  const table = protectedHouse();
  const stages = () => [...table.live.world.truth.stages.keys()];
  expect(stages()).toEqual([protection]);
  table.vaultLog.entries.length = 0;
  table.restart().run(1);
  expect(stages()).toEqual([]);
});
