// What a long game costs: a restart, memory, the disk, and a scene of ten times the size.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { PlayerClient } from "../../module/client/connection/player-client.ts";
import { socketTo } from "../../module/client/connection/transport.ts";
import packageJson from "../../package.json" with { type: "json" };
import { TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { Checkpoints } from "../../server/node/checkpoints/checkpoints.ts";
import { Store } from "../../server/node/store/store.ts";
import { eveningOf, WORLD } from "./evening.ts";
import { cpuMs, percentiles, rounded, timed } from "./figures.ts";
import { STAGE } from "./game.ts";
import { TABLE } from "./host-server.ts";

const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;
const [USUAL_REST_SECONDS, NO_REST] = [30, 0];
const CREDENTIAL = "bench";
const TEN_TIMES = { rooms: 19, players: 6, npcs: 100, lamps: 120, sounds: 30 };

const mebibytes = (bytes) => rounded(bytes / 2 ** 20);

const sizeOf = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).reduce(
    (sum, name) => sum + statSync(join(folder, name)).size,
    0,
  );

const cpuMsOf = (act) => timed(act, cpuMs);

/** What cannot be collected: the heap, and the buffers outside it. */
async function liveBytes() {
  setFlagsFromString("--expose-gc");
  for (let round = 0; round < 3; round++) {
    runInNewContext("gc")();
    await nextTurn();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function inFolder(measure) {
  const folder = mkdtempSync(join(tmpdir(), "keyhole-bench-"));
  const store = Store.open(folder);
  try {
    return await measure(store, folder);
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}

/** Yields each second of play, as a server does, since lmdb lets go of what it has read only then. */
async function play(evening, ticks, note = (_ms) => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    note(cpuMsOf(evening.tick));
    if (tick % TICKS_PER_SECOND === 0) await nextTurn();
  }
}

/** From starting the built program to a player's first snapshot. Then it is killed. */
async function secondsToServe(folder) {
  const start = performance.now();
  const options = ["--host", "127.0.0.1", "--port", "0", "--data", folder];
  const server = spawn(process.execPath, [packageJson.bin.keyhole, "serve", ...options]);
  const exited = once(server, "exit");
  let [output, client] = ["", undefined];
  try {
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (data) => /Ctrl\+C[^]*Data folder/.test((output += data)) && resolve(null));
      server.stderr.on("data", (data) => (output += data));
      void exited.then(() => reject(new Error(output)));
    });
    const origin = /http:\/\/[\d.:]+/.exec(output)[0];
    await new Promise((resolve) => {
      const onMessage = ({ kind }) => kind === "Snapshot" && resolve(null);
      client = new PlayerClient(socketTo(origin), { credential: CREDENTIAL, stage: STAGE }, { onMessage });
    });
    return rounded((performance.now() - start) / 1000);
  } finally {
    client?.close();
    server.kill("SIGKILL");
    await exited;
  }
}

export const restart = (events) =>
  inFolder(async (store, folder) => {
    const evening = eveningOf(store, TABLE, NO_REST);
    while (evening.tally.events < events) await play(evening, TICKS_PER_SECOND);
    const tally = { ...evening.tally };
    const grant = { world: WORLD, principal: { role: "player", player: "p1" }, label: "", usedAt: Date.now() };
    store.table("credentials").set(createHash("sha256").update(CREDENTIAL).digest("base64url"), grant);
    const replayCpuSeconds = rounded(cpuMsOf(() => new Checkpoints(store, WORLD).worldAt()) / 1000);
    await store.close();
    const storeMebibytes = mebibytes(sizeOf(folder));
    const afterUpgradeSeconds = await secondsToServe(folder);

    // The most that a kill leaves to replay.
    const reopened = Store.open(folder);
    evening.writeTo(reopened);
    await play(evening, 2 * TICKS_PER_MINUTE);
    await reopened.close();
    const seconds = await secondsToServe(folder);
    const start = performance.now();
    execFileSync(process.execPath, [packageJson.bin.keyhole, "backup", "--data", folder]);
    return {
      ...tally,
      seconds,
      afterUpgradeSeconds,
      replayCpuSeconds,
      backupSeconds: rounded((performance.now() - start) / 1000),
      storeMebibytes,
      checkpointsMebibytes: mebibytes(sizeOf(join(folder, "checkpoints"))),
    };
  });

export const longGame = (hours) =>
  inFolder(async (store, folder) => {
    const evening = eveningOf(store, TABLE, USUAL_REST_SECONDS);
    const [liveMebibytes, residentMebibytes, cpuMsPerSecond] = [[], [], []];
    for (let half = 0; half < 2 * hours; half++) {
      let spent = 0;
      await play(evening, 30 * TICKS_PER_MINUTE, (ms) => (spent += ms));
      liveMebibytes.push(mebibytes(await liveBytes()));
      residentMebibytes.push(mebibytes(process.memoryUsage.rss()));
      cpuMsPerSecond.push(rounded(spent / 1800));
    }
    const eachHalfHour = { liveMebibytes, residentMebibytes, cpuMsPerSecond };
    return { ...evening.tally, eachHalfHour, storeMebibytes: mebibytes(sizeOf(folder)) };
  });

const costOf = (size, minutes) =>
  inFolder(async (store, folder) => {
    const before = await liveBytes();
    let evening;
    const protectMs = cpuMsOf(() => (evening = eveningOf(store, size, NO_REST)));
    const ticks = [];
    await play(evening, minutes * TICKS_PER_MINUTE, (ms) => ticks.push(ms));
    const liveMebibytes = mebibytes((await liveBytes()) - before);
    return {
      walls: evening.walls,
      protectMs: rounded(protectMs),
      tickMs: { mean: rounded(ticks.reduce((sum, ms) => sum + ms) / ticks.length), ...percentiles(ticks) },
      replayMs: rounded(cpuMsOf(() => new Checkpoints(store, WORLD).worldAt())),
      liveMebibytes,
      storeMebibytes: mebibytes(sizeOf(folder)),
    };
  });

export async function tenTimes(minutes) {
  // Only to have the code compiled.
  await costOf(TABLE, 1);
  return { usual: await costOf(TABLE, minutes), tenTimes: await costOf(TEN_TIMES, minutes) };
}
