// A bug that strikes one world stays in that world.
import { describe, expect, test } from "vitest";
import { hosted, poll } from "../../support/hosted.ts";
import { moveIn } from "../../support/play/commands.ts";
import { at } from "../../support/play/scenes.ts";

describe("a world", () => {
  const BUG = new TypeError("cannot read SECRET");
  const fail = () => {
    throw BUG;
  };

  test.each([
    ["tick", (live) => (live.ticks.budget.turnsOn = fail)],
    ["feed", (live) => live.clients.forEach(({ feed }) => (feed.framesAt = fail))],
    ["vault", (live) => (live.vault.carryOut = fail)],
  ])("whose %s throws is loaded again, and another goes on untouched", async (where, plant) => {
    const host = await hosted();
    const [ours, theirs] = [await host.table("ours"), await host.table("theirs")];
    const [player, live] = [await host.player(ours.p1), host.worlds.open("ours")];
    await theirs.command(moveIn(host.worlds.open("theirs"), "house", "p1", 200, 200));
    plant(host.worlds.open("theirs"));
    // It is answered, or it would be sent again and bring the world down again.
    const asked = theirs.keeper.command({ kind: where === "vault" ? "ReturnLease" : "SetPaused", paused: true });
    const outcome = asked.then(() => "done").catch(({ message }) => message);
    if (where === "tick") await poll(() => host.worlds.open("theirs").requests.inbox.undecided).toHaveLength(1);
    expect(await host.until(outcome)).toMatch(where === "feed" ? "done" : "a fault of its own");
    await host.run(20);

    const back = await host.player(theirs.p1);
    await poll(() => host.run().then(() => back.disclosed.entities[0])).toMatchObject(at(200, 200));
    expect(await host.until(player.intend({ kind: "Turn", entity: 1, rotation: 9 }))).toBe("done");
    expect([host.endings(), host.worlds.open("ours") === live]).toEqual([["fault"], true]);
    const faults = host.lines.filter(({ level }) => level === "error");
    expect(faults).toMatchObject([{ world: "theirs", error: { type: "TypeError" } }]);
    expect(JSON.stringify(faults)).toMatch(/world-faults\.test/);
    expect(JSON.stringify(host.lines)).not.toMatch("SECRET");
  });

  test("that cannot be loaded is tried ever more rarely, and its players are not told why", async () => {
    const host = await hosted();
    const credential = host.credentials.issue({ world: "broken", principal: { role: "player", player: "p1" } });
    let loads = 0;
    host.worlds.load = () => {
      loads++;
      fail();
    };
    const waits = [];
    for (const ticks of [0, 19, 1, 40]) {
      await host.run(ticks);
      const { message, data } = (await host.raw({ credential })).refusal;
      expect(message).toMatch(/^This world has met a fault/);
      waits.push([loads, data.retryAfter]);
    }
    expect(waits.join(" ")).toBe("1,1 1,1 2,2 3,4");
    expect((await host.ask("/art/p1/house/1", { credential })).status).toBe(503);
  });
});
