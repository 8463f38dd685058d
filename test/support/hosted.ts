// A real authority in the test's own process, on loopback, whose clock the test turns by hand.
import { once } from "node:events";
import { request } from "node:http";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { KeeperClient } from "../../module/client/connection/keeper-client.ts";
import { PlayerClient } from "../../module/client/connection/player-client.ts";
import { unbundle } from "../../schemas/wire/bundles.ts";
import { decode, encode } from "../../schemas/wire/codec.ts";
import { systemClock } from "../../server/node/clock.ts";
import { JsonLogger } from "../../server/node/monitoring/logger.ts";
import { startAuthority } from "../../server/node/server.ts";
import { connect, rawSocket } from "./clients.ts";
import { moveIn } from "./play/commands.ts";
import { hero, protecting, roster } from "./play/protected.ts";
import { sceneOf, twoRooms } from "./play/scenes.ts";
import { scratchFolder } from "./program.ts";

export const HOUSE = sceneOf(twoRooms(), { _id: "house", tokens: [hero("p1", 150, 150), hero("p2", 450, 250)] });

/** Looks often, since what a server in this process does comes within a few turns. */
export const poll = (read) => expect.poll(read, { interval: 5 });

export const ofKind = (messages, wanted) => messages.filter(({ kind }) => kind === wanted);

export async function hosted() {
  const [data, lines, news] = [scratchFolder(), [], []];
  let tick, worlds;
  let now = 0;
  const authority = await startAuthority({
    host: "127.0.0.1",
    port: 0,
    metricsPort: 0,
    dataDir: data,
    distDir: "dist",
    log: new JsonLogger("info", { write: (line) => void lines.push(JSON.parse(line)) }),
    ticker(given) {
      tick = given;
      return () => undefined;
    },
    clock: { ...systemClock, elapsed: () => now },
    prepare: (given) => void (worlds = given),
    onPairingNews: (each) => news.push(each),
    onFreeze() {},
  });
  const origin = `http://127.0.0.1:${authority.port}`;
  const sockets = [];
  onTestFinished(async () => {
    for (const socket of sockets) tcpOf(socket)?.destroy();
    await authority.close();
  });
  const host = {
    ...authority,
    data,
    origin,
    lines,
    news,
    worlds,
    /** No time passes but this. */
    spend: (ms) => (now += ms),
    /** Why each session has ended, in order. */
    endings: () => lines.filter(({ msg }) => msg === "disconnected").map(({ reason }) => reason),
    async run(ticks = 1) {
      for (let count = 0; count < ticks; count++) {
        tick();
        // A message, and the answer to its mark.
        for (let turn = 0; turn < 4; turn++) await nextTurn();
      }
    },
    /** Ticks until the promise has settled. */
    async until(promise) {
      let isSettled = false;
      void promise.then(
        () => (isSettled = true),
        () => (isSettled = true),
      );
      while (!isSettled) await sleep(2).then(() => host.run());
      return promise;
    },
    /** A world with the scene in play, a keeper, and credentials for p1 and p2. */
    async table(world, scene = HOUSE) {
      const credential = authority.credentials.issue({ world, principal: { role: "keeper" } });
      const keeper: any = await connect(KeeperClient, origin, { credential, stage: undefined });
      const command = (fields) => host.until(keeper.command({ stage: "house", ...fields }));
      for (const each of [...protecting(scene), roster("house")]) await command(each);
      const issue = async (player) => (await command({ kind: "IssueCredential", player })).credential;
      return { keeper, credential, command, p1: await issue("p1"), p2: await issue("p2") };
    },
    player: (credential): Promise<any> => connect(PlayerClient, origin, { credential, stage: "house" }),
    /** A client of someone's own making. It answers marks while `isTaking`, and never reconnects. */
    async raw(auth, headers = {}) {
      const socket: any = Object.assign(rawSocket(origin, auth, headers), { isTaking: true, marks: [], bundles: [] });
      sockets.push(socket);
      socket.onAny((event, bytes, mark) => {
        if (event === "frame") socket.bundles.push(bytes);
        if (mark && socket.isTaking) socket.emit("taken", mark);
        else if (mark) socket.marks.push(mark);
      });
      socket.messages = (root) =>
        socket.bundles.flatMap((bytes) => unbundle(bytes)).map((frame) => decode(root, frame).message);
      socket.closed = new Promise((resolve) => socket.on("disconnect", resolve));
      socket.refusal = await new Promise((resolve) => socket.on("connect", resolve).on("connect_error", resolve));
      return socket;
    },
    /** Unlike `fetch`, it sends any header. */
    async ask(path, { credential, port = authority.port, body, ...others }: any = {}) {
      const method = body === undefined ? "GET" : "POST";
      const headers = { ...others, ...(credential && { Authorization: `Bearer ${credential}` }) };
      const [response] = await once(request({ host: "127.0.0.1", port, path, method, headers }).end(body), "response");
      return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
    },
  };
  return host;
}

let lastId = 0;

/** Moves p1's token in every tick, and returns the ticks in which the player was told so. */
export async function play(host, world, player, ticks, meanwhile = (_tick) => undefined) {
  const keeper = host.worlds.open(world).connect({ role: "keeper" }, undefined, () => undefined);
  await host.run();
  await poll(() => player.disclosed.entities).not.toHaveLength(0);
  const before = player.messages.length;
  for (let tick = 0; tick < ticks; tick++) {
    const command: any = moveIn(host.worlds.open(world), "house", "p1", 160 + (tick % 2) * 9, 150);
    keeper.receive(encode("KeeperRequest", { id: ++lastId, command }));
    meanwhile(tick);
    await host.run();
  }
  const told = () => ofKind(player.messages.slice(before), "Snapshot").map(({ tick }) => tick);
  await poll(() => told().length).toBeGreaterThanOrEqual(ticks);
  return told().map((tick, _, [first]) => tick - first);
}

export const webSocketOf = (socket) => socket.io.engine.transport.ws;
export const tcpOf = (socket) => webSocketOf(socket)?._socket;
