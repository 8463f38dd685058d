// A keeper's tab keeps the encrypted copy of a real room's vault on a simulated host.
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Undelivered } from "../../../../module/client/connection/link.ts";
import { behindAt, findCopy, keptNameOf } from "../../../../module/client/vault/copy-files.ts";
import { isAheadOf } from "../../../../module/client/vault/differences.ts";
import { RecoveryCopies } from "../../../../module/client/vault/recovery-copies.ts";
import { VaultReplica } from "../../../../module/client/vault/vault-replica.ts";
import { unseal } from "../../../../schemas/foundry-data/sealed-copy.ts";
import { FileHost, PLACES } from "../../../support/browser/file-host.ts";
import { hero } from "../../../support/play/protected.ts";
import { sceneOf } from "../../../support/play/scenes.ts";
import { protectedTable } from "../../../support/play/table.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(1000 * seconds);

/** Each is as the others began, as a vault that is put back from a backup is. */
const newVault = () =>
  protectedTable({ ...sceneOf([]), name: "House", tokens: [hero("p1", 250, 250)], tiles: [{ _id: "rug", x: 0 }] });

const { recoveryKey: KEY } = JSON.parse(readFileSync("test/fixtures/copies/1/expected.json", "utf8"));

/** A tab that has connected and read the scene. */
async function connect(table, tab) {
  const shelf = new VaultReplica(async (command) => (table.command(command), table.latest("KeeperReply")), {
    onChange: ({ id }, keys) => copies.noteChange(id, keys),
  });
  const copies = new RecoveryCopies(shelf, {
    ...tab,
    protectionIdOn: (scene) => scene,
    isPlayers: () => false,
    onChange() {},
  });
  const hear = () => {
    shelf.showOverview({ ...table.latest("VaultOverview"), recoveryKey: KEY });
    shelf.showPlacements(table.latest("Placements"));
    return shelf.settled();
  };
  await hear();
  return {
    ...tab,
    copies,
    shelf,
    hear,
    edit: (key, changes) => (table.edit(key, changes), hear()),
    save: (mayReplace) => {
      table.command({ kind: "ReadDocuments", protection: "house", since: 0 });
      return copies.save("house", table.latest("KeeperReply").documents, mayReplace);
    },
  };
}

async function protectedOn(place?) {
  const [host, table] = [new FileHost(place), newVault()];
  const browser = host.browser();
  const keeper = await connect(table, browser.tab());
  await keeper.save(true);
  await pass(10);
  return { host, table, browser, keeper };
}

/** With nothing but the host and the key, unless a tab is given. */
async function recovered(host, { files, behind } = host.tab()) {
  const found = await findCopy(files, "house", [KEY]);
  if (found.is !== "found") return found.is;
  return { x: new Map(found.copy.documents).get("tiles/rug").x, isBehind: behindAt(behind, found.copy) !== undefined };
}

const withRugAt = (x, isBehind = false) => ({ x, isBehind });

test("an edit that is read while a release is under way reaches the copy if that is given up", async () => {
  const { host, table, keeper } = await protectedOn();
  table.edit("tiles/rug", { x: 7 });
  const [house] = table.latest("VaultOverview").protections;
  const reading = keeper.hear();
  await Promise.resolve();
  keeper.shelf.overview = { ...keeper.shelf.overview, protections: [{ ...house, phase: "releasing" }] };
  await reading;
  await keeper.hear();
  await pass(10);
  expect(await recovered(host)).toEqual(withRugAt(7));
});

test.each(PLACES)("another browser finds an edit within a second, on a host that keeps uploads %s", async (place) => {
  const { host, keeper } = await protectedOn(place);
  host.fails = (call) => call === "list";
  await keeper.edit("tiles/rug", { x: 1 });
  expect(keeper.copies.behind).toEqual(["house"]);
  await pass(1);
  expect([await recovered(host), keeper.copies.behind]).toEqual([withRugAt(1), []]);
});

test.each(PLACES.slice(0, 3))("edits write nothing that players are sent, with uploads %s", async (place) => {
  const { host, keeper } = await protectedOn(place);
  const [notes, uploads] = [host.addresses.writes, host.uploads.length];
  for (let x = 1; x <= 20; x++) await keeper.edit("tiles/rug", { x }).then(() => pass(0.2));
  await pass(60);
  expect([host.addresses.writes - notes, host.behind.writes, host.uploads.length - uploads]).toEqual([0, 0, 4]);
  expect(await recovered(host)).toEqual(withRugAt(20));
});

test("a copy that recovery could not find does not count as written", async () => {
  const host = new FileHost("at a new address each time");
  host.fails = (call) => call === "note";
  const keeper = await connect(newVault(), host.tab());
  await expect(keeper.save(true)).rejects.toThrow("not-written");
});

test.each(PLACES.slice(0, 3))("a copy that 0.1.0 left %s, with no note, is found", async (place) => {
  const host = new FileHost(place);
  const text = readFileSync("test/fixtures/copies/1/copy.json", "utf8");
  const copy = unseal(text, KEY);
  host.store(`keyhole-${copy.protection}-b.json`, text);
  expect(await findCopy(host.tab().files, copy.protection, [KEY])).toEqual({ is: "found", copy, isPartial: false });
});

test("a 502 is never taken for no copy", async () => {
  const { host } = await protectedOn("elsewhere");
  const find = (protection = "house", keys = [KEY]) => findCopy(host.tab().files, protection, keys);
  expect([await find("mill"), await find("house", [])]).toEqual([{ is: "absent" }, { is: "locked", isPartial: false }]);
  host.fails = (call) => call === "download";
  expect(await find()).toEqual({ is: "unreadable" });
  host.fails = (_, address) => address.endsWith("-a.json");
  expect(await find()).toMatchObject({ is: "found", isPartial: true });
  host.addresses.held = {};
  host.fails = (call) => call === "list";
  expect(await find()).toEqual({ is: "unreadable" });
});

test("a copy that could not be read is not overwritten, even once a vault that was set back has passed its revision", async () => {
  const { host, keeper } = await protectedOn("elsewhere");
  await keeper.edit("tiles/rug", { x: 1 }).then(() => pass(1));
  keeper.close();
  const before = new Map(host.stored);

  host.fails = (call) => call === "download";
  const next = await connect(newVault(), host.tab());
  for (const name of ["one", "two"]) await next.edit("tokens/p1", { name }).then(() => pass(10));
  expect(next.copies.failureOf("house").why).toBe("unreadable");
  await expect(next.save(true)).rejects.toThrow("unreadable");
  host.fails = () => false;
  await pass(60);
  await expect(next.save(false)).rejects.toThrow("ahead");
  expect(host.stored).toEqual(before);

  const ahead = next.copies.aheadOf("house");
  await next.save(true);
  const { files } = host.tab();
  expect(unseal(await files.download(files.addresses.read()[keptNameOf(ahead)]), KEY)).toEqual(ahead);
  await pass(10);
  expect([await recovered(host), next.copies.aheadOf("house")]).toEqual([withRugAt(0), undefined]);
});

test("a cache that gives old files makes the copy fail until it has the new ones", async () => {
  const { host, keeper } = await protectedOn("elsewhere");
  host.cache = new Map();
  await keeper.edit("tiles/rug", { x: 1 }).then(() => pass(1));
  expect([keeper.copies.failureOf("house").why, await recovered(host)]).toEqual(["not-written", withRugAt(0, true)]);
  for (let expiry = 0; expiry < 3; expiry++) await pass(60).then(() => host.cache.clear());
  expect([keeper.copies.failureOf("house"), await recovered(host)]).toEqual([undefined, withRugAt(1)]);
});

test.each(["a", "b"])("uploads that are cut short never take the only sound file, when %s is torn", async (torn) => {
  const { host, keeper } = await protectedOn();
  host.stored.set(`worlds/test/keyhole-house-${torn}.json`, "{");
  host.cuts = () => true;
  await keeper.edit("tiles/rug", { x: 1 }).then(() => pass(120));
  expect(await recovered(host)).toEqual(withRugAt(0, true));
});

test("a failed upload is told to other browsers once, and tried until it succeeds", async () => {
  const { host, keeper } = await protectedOn();
  host.fails = (call) => call === "upload";
  for (const x of [1, 2, 3]) await keeper.edit("tiles/rug", { x }).then(() => pass(200));
  expect([keeper.copies.behind, host.behind.writes]).toEqual([["house"], 1]);
  expect(await recovered(host)).toEqual(withRugAt(0, true));
  host.fails = () => false;
  await pass(60);
  expect([keeper.copies.behind, keeper.copies.failureOf("house"), host.behind.held]).toEqual([[], undefined, {}]);
  expect(await recovered(host)).toEqual(withRugAt(3));
});

test.each([
  ["closed", true],
  ["killed", false],
])("a tab that is %s on an edit leaves word of it, and the next connection copies it", async (_, isTold) => {
  const { host, table, browser, keeper } = await protectedOn();
  await keeper.edit("tiles/rug", { x: 1 }).then(() => pass(1));
  await keeper.edit("tiles/rug", { x: 2 }).then(() => pass(1));
  if (isTold) keeper.copies.shareBehind();
  keeper.close();
  expect([await recovered(host, browser.tab()), await recovered(host)]).toEqual([
    withRugAt(1, true),
    withRugAt(1, isTold),
  ]);
  await connect(table, host.tab());
  await pass(1);
  expect([await recovered(host, browser.tab()), await recovered(host)]).toEqual([withRugAt(2), withRugAt(2)]);
});

test("an edit that is made during an upload stays due", async () => {
  const { host, keeper } = await protectedOn();
  const { upload } = keeper.files;
  keeper.files.upload = async (...given) => {
    keeper.files.upload = upload;
    await keeper.edit("tiles/rug", { x: 2 });
    return upload(...given);
  };
  await keeper.edit("tiles/rug", { x: 1 }).then(() => pass(1));
  expect([keeper.copies.behind, await recovered(host, keeper)]).toEqual([["house"], withRugAt(1, true)]);
  await pass(5);
  expect(await recovered(host, keeper)).toEqual(withRugAt(2));
});

test("a walk while no keeper was connected is copied at the next connection", async () => {
  const { host, table, keeper } = await protectedOn();
  keeper.close();
  table.p1.walk([350, 250]);
  await connect(table.run(40), host.tab());
  await pass(1);
  const { copy } = await findCopy(host.tab().files, "house", [KEY]);
  expect(new Map(copy.documents).get("tokens/p1").x).toBe(300);
});

test("a tab that has lost its connection does not overwrite another's later copy, and goes on when it is back", async () => {
  const { host, table, keeper } = await protectedOn();
  await keeper.edit("tiles/rug", { x: 1 });
  const other = await connect(table, host.tab());
  await other.edit("tiles/rug", { x: 2 });
  await other.copies.refresh();
  await pass(60);
  expect(await recovered(host)).toEqual(withRugAt(2));
  await keeper.hear().then(() => pass(1));
  expect([keeper.copies.aheadOf("house"), keeper.copies.behind]).toEqual([undefined, []]);
});

test("a browser whose clock is slow still writes the copy that is recovered", async () => {
  const { host, table, keeper } = await protectedOn();
  keeper.close();
  vi.setSystemTime(Date.now() - 3_600_000);
  const slow = await connect(table, host.tab());
  host.fails = (call, name) => call === "upload" && name.endsWith("-b.json");
  await slow.edit("tiles/rug", { x: 1 }).then(() => pass(1));
  expect(await recovered(host)).toMatchObject({ x: 1 });
});

test.each([
  ["a token that play has moved since", 5, { "tokens/a": { x: 1 } }, false],
  ["a token that was moved at a revision that the vault lacks", 6, { "tokens/a": { x: 1 } }, true],
  ["a token that was edited since", 4, { "tokens/a": { x: 0, name: "Old" } }, false],
  ["another edit under the vault's own revision", 5, { "tokens/a": { x: 0, name: "Lost" } }, true],
  ["an actor that has since gone to a player", 6, { "tokens/a": { x: 1 }, "actors/ada": {} }, false],
  ["an NPC that neither the vault nor Foundry has", 6, { "tokens/a": { x: 0 }, "actors/rat": {} }, true],
])("whether a copy with %s is ahead of the vault", (_, revision, documents, isAhead) => {
  const vault = { revision: 5, documents: new Map([["tokens/a", { x: 0 }]]), revisions: new Map([["tokens/a", 5]]) };
  expect(isAheadOf(vault, { revision, documents: Object.entries(documents) }, (actor) => actor === "ada")).toBe(
    isAhead,
  );
});

test("an edit that is not delivered is stored once, however often it is tried", async () => {
  const listener = { onUnsaved: vi.fn(), onUndelivered: vi.fn() };
  const shelf = new VaultReplica(() => Promise.reject(new Undelivered("the disk is full")), listener);
  shelf.write("house", "tiles/rug", { x: 1 }, false);
  await pass(5);
  expect([listener.onUnsaved.mock.calls.length, listener.onUndelivered.mock.calls.length]).toEqual([1, 3]);
});
