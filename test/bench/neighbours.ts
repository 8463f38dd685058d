// What a player gets while another client or another world misbehaves, and what arrives over a slow link.
import { fork } from "node:child_process";
import { once } from "node:events";
import { connect as connectTcp, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { KeeperClient } from "../../module/client/connection/keeper-client.ts";
import { PlayerClient } from "../../module/client/connection/player-client.ts";
import { socketTo } from "../../module/client/connection/transport.ts";
import { encode } from "../../schemas/wire/codec.ts";
import { SOCKET_PATH } from "../../schemas/wire/routes.ts";
import { protecting } from "../support/play/protected.ts";
import { percentiles, rounded } from "./figures.ts";
import { STAGE } from "./game.ts";
import { mansion } from "./mansion.ts";

const SLOW_BYTES_PER_SECOND = 256_000 / 8;
const DOCUMENT_BYTES = 2 * 2 ** 20;

const turn = (rotation) => ({ kind: "Turn", entity: 1, rotation: rotation % 360 }) as const;

/** Turns the player's token again as soon as it has turned, so that each tick has something to tell. */
async function watch(origin, credential, seconds) {
  const [ticks, waits] = [[], []];
  const onMessage = (message) => message.kind === "Snapshot" && ticks.push([message.tick, performance.now()]);
  const player = new PlayerClient(socketTo(origin), { credential, stage: STAGE }, { onMessage });
  await player.intend(turn(0));
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    const start = performance.now();
    await player.intend(turn(waits.length + 1));
    waits.push(performance.now() - start);
  }
  player.close();
  const [[first, from], [last, to]] = [ticks[0], ticks.at(-1)];
  return { hertz: rounded(((last - first) * 1000) / (to - from)), replyMs: percentiles(waits) };
}

/** Does its worst on one connection after another. Returns how often it was dropped. */
async function misbehave(origin, credential, act, signal) {
  let drops = 0;
  while (!signal.aborted) {
    const socket = io(origin, {
      auth: { credential, stage: STAGE },
      path: SOCKET_PATH,
      transports: ["websocket"],
      reconnection: false,
      forceNew: true,
    });
    await new Promise((resolve) => socket.on("connect", resolve as () => void).on("connect_error", resolve));
    const wasIn = socket.connected;
    for (; socket.connected && !signal.aborted; await sleep(5)) act(socket);
    if (wasIn && !signal.aborted) drops++;
    socket.disconnect();
    await sleep(20);
  }
  return drops;
}

async function editWithoutPause(keeper, signal) {
  let count = 0;
  const edit = async () => {
    while (!signal.aborted) {
      const _id = `new${count++}`;
      const json = JSON.stringify({ _id, c: [count, 20, count, 40] });
      await keeper.command({
        kind: "WriteDocuments",
        protection: "large",
        edits: [{ key: `walls/${_id}`, json, base: 0 }],
      });
    }
  };
  await Promise.all(Array.from({ length: 32 }, edit));
  return count;
}

/** A relay that takes all that it is given at once, as a proxy does, and passes it on slowly. */
async function slowLinkTo(port) {
  const trickle = (from, to) => {
    let held = Buffer.alloc(0);
    const timer = setInterval(() => {
      to.write(held.subarray(0, SLOW_BYTES_PER_SECOND / 10));
      held = held.subarray(SLOW_BYTES_PER_SECOND / 10);
    }, 100);
    from.on("data", (data) => (held = Buffer.concat([held, data])));
    from.on("error", () => undefined).on("close", () => [clearInterval(timer), to.destroy()]);
  };
  const relay = createServer((near) => {
    const far = connectTcp(port, "127.0.0.1");
    trickle(near, far);
    trickle(far, near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return relay;
}

async function overASlowLink(port, credential) {
  const relay = await slowLinkTo(port);
  let drops = 0;
  const onStatus = ({ state }) => (drops += Number(state !== "connected"));
  const keeper = new KeeperClient(
    socketTo(`http://127.0.0.1:${(relay.address() as any).port}`),
    { credential },
    { onStatus },
  );
  const seconds = async (command) => {
    const start = performance.now();
    await keeper.command({ protection: STAGE, ...command });
    return Math.round((performance.now() - start) / 1000);
  };
  const json = JSON.stringify({ _id: "long", text: "x".repeat(DOCUMENT_BYTES) });
  const upSeconds = await seconds({ kind: "WriteDocuments", edits: [{ key: "notes/long", json, base: 0 }] });
  const downSeconds = await seconds({ kind: "ReadDocuments", since: 0 });
  keeper.close();
  relay.close();
  return { upSeconds, downSeconds, drops };
}

export async function neighbours(seconds) {
  const server = fork(process.argv[1], ["--serve-tables", "2"]);
  try {
    const [{ port, tables }] = await once(server, "message");
    const [origin, [ours, theirs]] = [`http://127.0.0.1:${port}`, tables];
    const beside = async (name, trouble) => {
      const stop = new AbortController();
      const count = trouble(stop.signal);
      const figures = await watch(origin, ours.players[0], seconds);
      stop.abort();
      return { ...figures, [name]: await count };
    };
    const client = (seat, act) => beside("drops", (signal) => misbehave(origin, ours.players[seat], act, signal));
    const flood = encode("PlayerRequest", { id: 1, intent: turn(1) });
    const figures: any = {
      alone: await watch(origin, ours.players[0], seconds),
      flood: await client(1, (socket) => Array.from({ length: 100 }, () => socket.emit("frame", flood))),
      rubbish: await client(2, (socket) => socket.emit("frame", Buffer.alloc(4096, 0xab))),
      stall: await client(3, () => undefined),
    };
    const keeper = new KeeperClient(socketTo(origin), { credential: theirs.keeper });
    for (const command of protecting({ ...mansion(19, { lamps: 100 }), _id: "large" })) await keeper.command(command);
    figures.heavyWorld = await beside("edits", (signal) => editWithoutPause(keeper, signal));
    keeper.close();
    return { ...figures, slowLink: await overASlowLink(port, ours.keeper) };
  } finally {
    server.disconnect();
    await once(server, "exit");
  }
}
