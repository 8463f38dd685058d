// How much a keeper, a player who signs in, and a stranger may each ask of the server.
import { once } from "node:events";
import { request } from "node:http";
import { connect as connectTcp } from "node:net";
import { describe, expect, test, vi } from "vitest";
import { PlayerClient } from "../../../module/client/connection/player-client.ts";
import { encode } from "../../../schemas/wire/codec.ts";
import { Lobby } from "../../../server/node/network/lobby.ts";
import { connect } from "../../support/clients.ts";
import { hosted, ofKind, poll, webSocketOf } from "../../support/hosted.ts";
import { most, scaleDown } from "../../support/play/limits.ts";
import { times } from "../../support/times.ts";

const pause = (id) => encode("KeeperRequest", { id, command: { kind: "SetPaused", paused: false } });

describe("a keeper", () => {
  test("has so many requests carried out in a tick, so many more waiting, and is dropped at the next", async () => {
    const host = await hosted();
    const { credential } = await host.table("ours");
    const socket = await host.raw({ credential });
    const waiting = async () =>
      Number(/queued_requests\S+ (\d+)/.exec((await host.ask("/metrics", { credential })).text)[1]);
    await host.run();
    times(most.keeperRequestRate + most.keeperQueueMax, (id) => socket.emit("frame", pause(id)));
    await poll(waiting).toBe(most.keeperQueueMax);
    expect(host.endings()).toEqual([]);
    socket.emit("frame", pause(1000));
    await poll(host.endings).toEqual(["flood"]);
  });

  test("is held to the size of a request, and to the bytes that a world may have waiting", async () => {
    const part = Buffer.alloc(most.requestMax);
    scaleDown("keeperRequestMax", 3 * part.length);
    scaleDown("keeperBytesMax", 4 * part.length);
    const host = await hosted();
    const { credential, keeper } = await host.table("ours");
    const [one, two, three] = await Promise.all(times(3, () => host.raw({ credential })));
    const sendParts = (socket, count) => {
      let taken = 0;
      socket.off("taken").on("taken", () => taken++);
      times(count, () => socket.emit("part", part));
      return poll(() => taken).toBe(count);
    };
    await expect(
      keeper.command({ kind: "SetActors", actors: [{ actor: "a".repeat(3 * part.length), effects: [], ratings: [] }] }),
    ).rejects.toThrow("larger than the limit");

    const whole = Buffer.concat([pause(1)], 3 * part.length);
    times(3, (index) =>
      one.emit(index < 2 ? "part" : "frame", whole.subarray(index * part.length, (index + 1) * part.length)),
    );
    await poll(() => host.run().then(() => ofKind(one.messages("KeeperFrame"), "KeeperReply"))).toHaveLength(1);
    await Promise.all([sendParts(one, 2), sendParts(two, 2)]);
    three.emit("frame", Buffer.alloc(1));
    await poll(host.endings).toEqual(["flood"]);
    one.emit("part", part);
    await poll(host.endings).toEqual(["flood", "rubbish"]);
  });

  test("may have 16 connections, and one more gets in by itself when there is room", async () => {
    const host = await hosted();
    const { credential } = await host.table("ours");
    const sockets = await Promise.all(times(most.keeperConnectionsMax - 1, () => host.raw({ credential })));
    expect(sockets.filter(({ refusal }) => refusal)).toEqual([]);
    const late: any = await connect(PlayerClient, host.origin, { credential, watch: "p1" });
    expect(late.status.reason.text).toMatch("may have 16 connections");
    sockets[0].disconnect();
    await poll(() => late.status.state).toBe("connected");
  });
});

test("a player may sign in 120 times a minute, whatever the others do", async () => {
  const host = await hosted();
  const { p1, p2 } = await host.table("ours");
  const refusals = [];
  // A sign-in that is refused later counts as well.
  for (let count = 0; count <= most.signInRate; count++)
    refusals.push((await host.raw({ credential: p1, watch: "p2" })).refusal.message);
  expect(refusals.slice(-2)).toEqual([expect.stringMatching("Only a keeper"), expect.stringMatching("Too many")]);
  expect((await host.raw({ credential: p2 })).refusal).toBeUndefined();
});

describe("strangers", () => {
  test("fill the lobby, and then the most crowded address loses its oldest", () => {
    const lobby = new Lobby();
    const sockets = times(most.strangersMax + 1, () => ({ destroy: vi.fn() }));
    const closed = () => sockets.flatMap(({ destroy }, index) => (destroy.mock.calls.length > 0 ? index : []));
    sockets.slice(0, -1).forEach((socket, index) => lobby.enter(socket, index < 50 ? "a table" : "a crowd"));
    expect(closed()).toEqual([]);
    lobby.enter(sockets.at(-1), "a table");
    expect([closed(), lobby.size]).toEqual([[50], most.strangersMax]);
  });

  test("push out other strangers, and nobody who has signed in", async () => {
    scaleDown("strangersMax", 3);
    const host = await hosted();
    const { p1 } = await host.table("ours");
    const claimant = await host.raw({ claim: "p1", world: "ours" }, { "X-Forwarded-For": "203.0.113.1" });
    const silent = [];
    for (let count = 0; count < 3; count++) {
      silent.push(connectTcp(host.port, "127.0.0.1").resume());
      await once(silent.at(-1), "connect");
    }
    await poll(() => silent.map(({ destroyed }) => destroyed)).toEqual([true, false, false]);
    expect([(await host.raw({ credential: p1 })).refusal, claimant.connected, host.endings()]).toEqual([
      undefined,
      true,
      [],
    ]);
  });

  test("may send a handshake of 4 KiB, and little else", async () => {
    const host = await hosted();
    const claim = (bytes) => {
      const auth = { claim: "p1", world: "ours", more: "" };
      return { ...auth, more: "x".repeat(bytes - `40${JSON.stringify(auth)}`.length) };
    };
    const socket = await host.raw(claim(most.requestMax));
    expect(socket.refusal).toBeUndefined();
    webSocketOf(socket).send("3".repeat(most.requestMax + 1));
    await socket.closed;

    const chatty = await host.raw(claim(100));
    // Each takes 128 bytes, and the handshake took 106.
    times(most.strayBytesMax / 128 - 2, () => webSocketOf(chatty).pong(Buffer.alloc(122)));
    webSocketOf(chatty).ping(Buffer.alloc(122));
    await once(webSocketOf(chatty), "pong");
    webSocketOf(chatty).ping(Buffer.alloc(128 - 106 - 6));
    await once(webSocketOf(chatty), "pong");
    webSocketOf(chatty).ping();
    await chatty.closed;
  });

  test("cannot move a socket to a second connection", async () => {
    const host = await hosted();
    const { id } = (await host.raw({ claim: "p1", world: "ours" })).io.engine;
    const headers = {
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Version": 13,
      "Sec-WebSocket-Key": btoa("sixteen letters."),
    };
    const asked = request(`${host.origin}/_keyhole/socket.io/?EIO=4&transport=websocket&s%69d=${id}`, {
      headers,
    }).end();
    const [{ statusCode }] = await Promise.race([once(asked, "response"), once(asked, "upgrade")]);
    expect(statusCode).toBe(400);
  });

  test("may fetch the module 20 times a minute each, also behind a proxy", async () => {
    const host = await hosted();
    const fetchAs = async (address) => (await host.ask("/module.zip", { "X-Forwarded-For": address })).status;
    const statuses = await Promise.all(times(most.zipRate + 1, () => fetchAs("203.0.113.1")));
    expect(statuses.sort((one, other) => one - other)).toEqual([...times(most.zipRate, () => 200), 429]);
    expect(await fetchAs("203.0.113.2")).toBe(200);
  });
});
