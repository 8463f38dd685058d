// How worlds share the processor. Every cost is spent on a simulated clock, so nothing here depends on speed.
import { describe, expect, test } from "vitest";
import { withoutWrites } from "../../../server/basics/commits.ts";
import { Scheduler } from "../../../server/host/schedule/scheduler.ts";
import { hosted, play } from "../../support/hosted.ts";
import { times } from "../../support/times.ts";

describe("a world", () => {
  test("whose ticks are slow sits most of them out, and another's player is sent every one", async () => {
    const host = await hosted();
    const [ours] = [await host.table("ours"), await host.table("theirs")];
    let slowTicks = 0;
    host.worlds.open("theirs").ticks.leaks.note = () => {
      slowTicks++;
      host.spend(400);
    };
    expect(await play(host, "ours", await host.player(ours.p1), 39)).toEqual(times(39, (tick) => tick));
    expect(slowTicks).toBe(5);
  });

  /** Worlds whose ticks take so many milliseconds of a simulated clock. */
  function scheduled(costs) {
    let now = 0;
    const worlds: any = Object.fromEntries(
      Object.keys(costs).map((world) => [world, { clients: new Set(["one"]), ticks: 0 }]),
    );
    for (const [world, live] of Object.entries<any>(worlds))
      live.playTick = () =>
        withoutWrites(() => {
          now += costs[world];
          live.ticks++;
        });
    const scheduler = new Scheduler({ open: (world) => worlds[world] }, { elapsed: () => now });
    for (const world of Object.keys(costs)) scheduler.open(world);
    /** Returns the time that 1,000 ticks took. */
    const run = (meanwhile = () => undefined) => {
      times(1000, () => [scheduler.tick(), meanwhile()]);
      return now;
    };
    return { worlds, scheduler, run, spend: (ms) => void (now += ms) };
  }

  test("that is heavy gets what the others leave, and they get every tick", () => {
    const idle = Object.fromEntries(times(20, (index) => [`idle${index}`, 0]));
    const { worlds, run } = scheduled({ huge: 400, large: 100, table: 8, ...idle });
    expect(run()).toBeLessThan(1000 * 50);
    expect(worlds.table.ticks).toBe(1000);
    expect([worlds.huge.ticks * 400, worlds.large.ticks * 100].map((ms) => Math.round(ms / 1000))).toEqual([16, 16]);
  });

  test("whose keeper floods it with edits pays for them itself", () => {
    const { worlds, scheduler, run, spend } = scheduled({ edited: 1, table: 8 });
    const flood = () => {
      while (scheduler.mayServe("edited")) scheduler.serve("edited", () => spend(20));
    };
    expect(run(flood)).toBeLessThan(1000 * 50);
    expect(worlds.table.ticks).toBe(1000);
  });

  test("that is in debt waits for as long as the clock is late", () => {
    const { worlds, scheduler } = scheduled({ huge: 400, table: 8 });
    times(100, () => scheduler.tick(true));
    expect([worlds.huge.ticks, worlds.table.ticks]).toEqual([1, 100]);
  });

  test("that nobody shares the server with is never held back", () => {
    const { worlds, run } = scheduled({ huge: 400, empty: 0 });
    worlds.empty.clients.clear();
    run();
    expect(worlds.huge.ticks).toBe(1000);
  });
});
