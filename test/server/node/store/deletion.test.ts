// Files of the data folder are deleted or moved while a server has them open.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../../../../server/node/store/store.ts";
import { hosted, ofKind, poll } from "../../../support/hosted.ts";
import { writing } from "../../../support/play/campaign.ts";
import { refusalOf, scratchFolder } from "../../../support/program.ts";

test.each([
  ["the data folder", "", "keyhole.mdb"],
  ["the store", "keyhole.mdb", "keyhole.mdb"],
  ["the lock", "keyhole.lock", "keyhole.lock"],
  ["lmdb's lock", "keyhole.mdb-lock", "keyhole.mdb-lock"],
])("when %s is deleted, no edit is acknowledged, and an idle room freezes and says why", async (_, path, name) => {
  const host = await hosted();
  const { keeper, command } = await host.table("usher");
  rmSync(join(host.data, path), { recursive: true });
  const why = `${name} has been deleted or moved from the data folder`;
  await expect(command(writing("notes/a", {}))).rejects.toThrow(/cannot be written/);
  await host.run(20);
  await poll(() => ofKind(keeper.messages, "Frozen")[0]?.cause.text).toContain(why);
});

test("a folder that is moved away and back loses nothing, and stores nothing twice", async () => {
  const host = await hosted();
  const { keeper } = await host.table("usher");
  const away = join(scratchFolder(), "away");
  const live = host.worlds.open("usher");
  const pauses = () => [...live.ports.log.read()].filter(({ happened }) => happened[0]?.kind === "PausedSet");
  await host.run(40);
  // So that the command is in hand before the world freezes.
  const pausing = keeper.command({ kind: "SetPaused", paused: true });
  await poll(() => live.requests.inbox.undecided).toHaveLength(1);
  renameSync(host.data, away);
  await host.run(45);
  expect([live.isFrozen, pauses().length]).toEqual([true, 0]);
  renameSync(away, host.data);
  await host.until(pausing);
  expect([live.isFrozen, pauses().length]).toEqual([false, 1]);
});

test.each(["serve", "restore"])("%s is refused beside a server whose lock has been deleted", (command) => {
  const data = scratchFolder();
  const store = Store.open(data);
  onTestFinished(() => store.close());
  rmSync(join(data, "keyhole.lock"));
  const loopback = command === "serve" ? ["--host", "127.0.0.1", "--port", "0"] : [];
  expect(() => Store.open(data)).toThrow("another Keyhole is using");
  expect(refusalOf(command, "--data", data, ...loopback)).toContain("another Keyhole is using");
});

test("a server whose folder was deleted writes nothing once another has made it anew", () => {
  const data = scratchFolder();
  const first = Store.open(data);
  rmSync(data, { recursive: true });
  const second = Store.open(data);
  onTestFinished(() => Promise.all([first.close(), second.close()]).then(() => undefined));
  expect(() => first.log("vaults", "usher").append("lost")).toThrow("has been deleted");
});
