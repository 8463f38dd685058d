// What a player who floods or lags can cost the others. Ticks are turned by hand.
import { describe, expect, onTestFinished, test } from "vitest";
import { PlayerClient } from "../../../module/client/connection/player-client.ts";
import { socketTo } from "../../../module/client/connection/transport.ts";
import { unbundle } from "../../../schemas/wire/bundles.ts";
import { encode } from "../../../schemas/wire/codec.ts";
import { Outbox, PART_BYTES } from "../../../server/host/connections/outbox.ts";
import { hosted, ofKind, play, poll, tcpOf, webSocketOf } from "../../support/hosted.ts";
import { most } from "../../support/play/limits.ts";
import { at } from "../../support/play/scenes.ts";
import { times } from "../../support/times.ts";

const turn = (id) => encode("PlayerRequest", { id, intent: { kind: "Turn", entity: 1, rotation: id % 360 } });

describe("one client", () => {
  test.each([
    ["floods intents", (socket) => times(50, (id) => socket.emit("frame", turn(id))), "flood"],
    ["floods engine.io's heartbeats", (socket) => times(300, () => webSocketOf(socket).send("3")), "left"],
    ["floods WebSocket's pings", (socket) => times(20, () => webSocketOf(socket).ping(Buffer.alloc(125))), "left"],
    ["floods socket.io's answers", (socket) => times(200, () => webSocketOf(socket).send("431[]")), "left"],
    ["sends rubbish as a frame", (socket) => socket.emit("frame", Buffer.alloc(64, 0xab)), "rubbish"],
    ["sends rubbish as a packet", (socket) => webSocketOf(socket).send("4rubbish"), "left"],
    ["sends rubbish as bytes", (socket) => tcpOf(socket).write(Buffer.alloc(64, 0xff)), "left"],
    ["sends a part", (socket) => socket.emit("part", Buffer.alloc(most.requestMax)), "rubbish"],
    ["guesses marks", (socket) => socket.emit("taken", 1), "rubbish"],
    ["stops reading", (socket) => tcpOf(socket).pause(), "stalled"],
  ])("that %s is dropped, and another is sent every tick", async (_, misbehave, ending) => {
    const host = await hosted();
    const { p1, p2 } = await host.table("ours");
    const [honest, other] = [await host.player(p1), await host.raw({ credential: p2, stage: "house" })];
    const ticks = ending === "stalled" ? 230 : 25;
    const told = await play(host, "ours", honest, ticks, () => other.connected && void misbehave(other));
    expect(told).toEqual(times(ticks, (tick) => tick));
    await poll(host.endings).toEqual([ending]);
  });

  test("may send a whole burst of 4 KiB requests, and is dropped at the next", async () => {
    const host = await hosted();
    const socket = await host.raw({ credential: (await host.table("ours")).p1, stage: "house" });
    times(most.floodBurst, (id) => socket.emit("frame", Buffer.concat([turn(id)], most.requestMax)));
    await poll(() => ofKind(socket.messages("PlayerFrame"), "Reply")).toHaveLength(most.floodBurst - most.intentBurst);
    expect(host.endings()).toEqual([]);
    socket.emit("frame", turn(1000));
    await poll(host.endings).toEqual(["flood"]);
  });

  test("that is honest is not taken for a flood, whatever it has saved up", async () => {
    const host = await hosted();
    const { keeper } = await host.table("ours");
    await host.until(
      Promise.all(times(3 * most.keeperQueueMax, () => keeper.command({ kind: "CalmNpcs", stage: "house" }))),
    );
    expect(host.endings()).toEqual([]);
  });

  test("that is behind is sent only the newest snapshot, loses no sound, and gets its reply after it", async () => {
    const host = await hosted();
    const { p1, p2, command } = await host.table("ours");
    const [honest, slow] = [await host.player(p1), await host.raw({ credential: p2, stage: "house" })];
    slow.isTaking = false;
    await play(host, "ours", honest, 30);
    const before = slow.messages("PlayerFrame").length;
    slow.emit("frame", turn(7));
    await command({ kind: "MakeSound", token: "", cue: "knock", at: at(650, 250), radius: 160_000 });
    await play(host, "ours", honest, 60);
    const since = () => slow.messages("PlayerFrame").slice(before);
    await poll(() => since().map(({ kind }) => kind)).toEqual(["Sound"]);

    for (const mark of slow.marks) slow.emit("taken", mark);
    await poll(() => host.run().then(() => since().at(-1))).toEqual({ kind: "Reply", id: 7, result: "done" });
    expect(
      ofKind(since(), "Snapshot").map(({ entities }) => entities.map(({ x, rotation }) => [x / 16, rotation])),
    ).toEqual([
      [
        [450, 7],
        [169, 0],
      ],
    ]);
  });

  test("that was dropped for stalling comes back by itself", async () => {
    const host = await hosted();
    const { p1 } = await host.table("ours");
    let isReading = false;
    const open = (listener) =>
      socketTo(host.origin)({ ...listener, onPacket: (packet) => isReading && listener.onPacket(packet) });
    const player = new PlayerClient(open, { credential: p1, stage: "house" });
    onTestFinished(() => player.close());
    await poll(() => host.worlds.open("ours").clients.ofPlayer("p1")).toHaveLength(1);
    await host.run(230);
    expect(host.endings()).toEqual(["stalled"]);
    isReading = true;
    expect(await host.until(player.intend({ kind: "Turn", entity: 1, rotation: 90 }))).toBe("done");
    expect(player.disclosed.entities[0].rotation).toBe(90);
  });
});

describe("an outbox", () => {
  function outboxOf() {
    const sent = [];
    return Object.assign(new Outbox((packet) => sent.push(packet), most.behindMax), {
      log: sent,
    });
  }
  const put = (outbox, bytes) => [outbox.send(bytes), outbox.flush()];

  test("waits 10 s for a mark, and not a tick more", () => {
    const outbox = outboxOf();
    put(outbox, new Uint8Array(1));
    expect(times(201, () => outbox.tick())).toEqual([...times(200, () => null), "stalled"]);
  });

  test("queues 1 MiB behind its largest message, and not a byte more", () => {
    const verdictOn = (bytes) => {
      const outbox = outboxOf();
      put(outbox, new Uint8Array(3 * most.queuedMax));
      // Less the six that say how long it is.
      put(outbox, new Uint8Array(bytes - 6));
      return outbox.tick();
    };
    expect([most.queuedMax, most.queuedMax + 1].map(verdictOn)).toEqual([null, "backlog"]);
  });

  test("delivers 5 MiB whole to a link that takes one part in 9 s", () => {
    const [outbox, large] = [outboxOf(), Buffer.alloc(5 * 2 ** 20, "scene")];
    put(outbox, large);
    const verdicts = new Set();
    for (const { mark } of outbox.log) {
      times(180, () => verdicts.add(outbox.tick()));
      outbox.take(mark);
    }
    expect([...verdicts]).toEqual([null]);
    expect(Math.max(...outbox.log.map(({ bytes }) => bytes.length))).toBe(PART_BYTES);
    expect(large.equals(unbundle(Buffer.concat(outbox.log.map(({ bytes }) => bytes)))[0])).toBe(true);
  });
});
