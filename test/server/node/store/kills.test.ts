// The built server, killed under load, and on a disk that takes no more.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { KeeperClient } from "../../../../module/client/connection/keeper-client.ts";
import { PlayerClient } from "../../../../module/client/connection/player-client.ts";
import { Backups } from "../../../../server/node/store/backups.ts";
import { Store } from "../../../../server/node/store/store.ts";
import { randomFrom } from "../../../bench/figures.ts";
import { connect } from "../../../support/clients.ts";
import { plain } from "../../../support/pictures.ts";
import { caughtUp, contest, furnish, place, STAGE, swing, upload, writing } from "../../../support/play/campaign.ts";
import { at } from "../../../support/play/scenes.ts";
import { run, scratchFolder, start } from "../../../support/program.ts";
import { entriesIn } from "./reading.ts";

const KILLS = Number(process.env.KEYHOLE_KILLS ?? 2);

async function eventsIn(data) {
  const [vault, room] = await entriesIn(data, "usher");
  const events = [...room.flatMap(({ happened }) => happened), ...vault.flatMap((record) => record.events)];
  return (kind) => events.filter((event) => event.kind === kind);
}

test(`${KILLS} kills under load lose nothing that was acknowledged, and repeat nothing`, { timeout: 0 }, async () => {
  const [data, random] = [scratchFolder(), randomFrom(Number(process.env.KEYHOLE_SEED ?? 1) + 1)];
  const serve = (...options) => start("serve", "--data", data, "--backup-every", "0.02", ...options);
  let server = await serve();
  const { port } = new URL(server.origin);
  const { keeper, credentials } = await furnish(server, "usher");
  const player = await connect(PlayerClient, server.origin, { credential: credentials.player, stage: STAGE });

  // The clients send again whatever a kill left unanswered, as they do in play.
  const asked = { contests: [], places: [], walks: [], notes: [] };
  let [made, isOver, resent, unanswered] = [0, false, 0, 0];
  const acknowledged = { contests: 0, places: 0, walks: 0, notes: 0 };
  const spotOf = (number) => [20 + (number % 500), 20 + (Math.floor(number / 500) % 500)];
  const requests = {
    contests: (number) => keeper.command(contest(`c${number}`, "declassified")),
    places: (number) => place(keeper, "ghoul", ...spotOf(number)),
    walks: (number) => player.intend({ kind: "Walk", entity: 1, waypoints: [at(...spotOf(number))] }),
    notes: (number) => keeper.command(writing(`notes/n${number}`, { text: randomBytes(1000).toString("hex") })),
  };
  const loads = Object.entries(requests).map(async ([what, request]) => {
    while (!isOver) {
      unanswered++;
      const number = made++;
      const answer = await request(number);
      if (typeof answer !== "string" || answer === "done") acknowledged[what] = asked[what].push(number);
      unanswered--;
      await sleep(random(30));
    }
  });
  for (let kill = 0; kill < KILLS; kill++) {
    const before = { ...acknowledged };
    // Most come in play, and every tenth as the server starts or its clients come back.
    const isBusy = () => Object.keys(before).every((what) => acknowledged[what] > before[what]);
    if (kill % 10 !== 9) await expect.poll(isBusy, { interval: 20, timeout: 60_000 }).toBe(true);
    await sleep(random(700));
    await server.stop("SIGKILL");
    expect(server.output).not.toMatch(/warning|error:/);
    resent += unanswered;
    server = await serve("--port", port);
  }
  isOver = true;
  await Promise.all(loads);
  await caughtUp(player);
  await server.stop();

  const logged = await eventsIn(data);
  const ids = asked.contests.map((number) => `c${String(number)}`);
  for (const kind of ["DiceDrawn", "ContestResolved"]) expect(logged(kind).map((each) => each.contest)).toEqual(ids);
  const spots = (numbers) => numbers.map((number) => at(...spotOf(number)));
  expect(logged("TokenPlaced").map((event) => event.at)).toEqual(spots(asked.places));
  expect(logged("WalkBegun").map(({ waypoints }) => waypoints.at(-1))).toEqual(spots(asked.walks));
  const notes = [...logged("Stored"), ...logged("Kept")].flatMap(({ key }) => /^notes\/n(\d+)/.exec(key)?.[1] ?? []);
  expect(notes.map(Number)).toEqual(asked.notes);
  // A result that the player was shown before a kill is the one that they were shown after it.
  const results = player.messages.filter(({ kind }) => kind === "OpenContest");
  expect(new Set(results.map((result) => JSON.stringify(result))).size).toBe(ids.length);
  expect(resent).toBeGreaterThan(0);
  expect(run("verify", "--data", data)).toMatchObject({ status: 0, stdout: expect.stringMatching(/Backup/) });
  if (process.env.KEYHOLE_KILLS)
    console.log({ ...acknowledged, resent }, readdirSync(data, { recursive: true }).length);
});

const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

// With no file allowed past a few bytes, every write fails as it does on a full disk. The server's children inherit that.
test.runIf(hasPrlimit)("a full disk freezes the room and discloses nothing, and play resumes with room", async () => {
  const data = scratchFolder();
  const store = Store.open(data);
  store.table("worlds").set("old", { createdAt: 0 });
  store.together(() => {
    for (let tick = 0; tick < 1000; tick++) store.log("logs", "old").append({ tick, happened: [], learned: [] });
  });
  await store.close();
  const server = await start("serve", "--data", data, "--backup-every", "0.05");
  const limitTo = (bytes) => execFileSync("prlimit", ["--pid", `${server.pid}`, `--fsize=${bytes}:`]);
  const { keeper, credentials } = await furnish(server, "usher");
  const player = await connect(PlayerClient, server.origin, { credential: credentials.player, stage: STAGE });
  await caughtUp(player);
  const [picture, sound] = [await plain("red"), Buffer.alloc(4000, 1)];
  const uploads = async () => [
    (await upload(server.origin, "pictures", credentials.keeper, picture)).status,
    (await upload(server.origin, "sounds", credentials.keeper, sound)).status,
  ];
  const pair = () => connect(KeeperClient, server.origin, { pairingCode: server.pairingCode, world: "new" });

  limitTo(16);
  await expect(keeper.command(writing("notes/a", {}))).rejects.toThrow("be written: the disk refused a write (EFBIG)");
  await expect(keeper.command({ kind: "IssueCredential", player: "p1" })).rejects.toThrow("could not be stored");
  expect(await uploads()).toEqual([422, 422]);
  const stranger = await pair();
  expect([stranger.status.state, stranger.messages]).toEqual(["refused", []]);
  const waiting = keeper.command(contest("c", "declassified"));
  await expect(swing(keeper, "open")).rejects.toThrow("cannot be written");
  await expect.poll(() => keeper.latest("Frozen")).toBeDefined();
  expect(await caughtUp(player)).toBe("frozen");
  const heard = player.messages.length;
  await expect.poll(() => server.output).toMatch(/no backup was made.*EFBIG/);
  // A frozen room tries its record again each second, and a try that fails must disclose nothing either.
  await sleep(1100);
  expect([player.messages.length, player.disclosed.entities.length]).toEqual([heard, 2]);
  expect(player.disclosed.contests.size).toBe(0);

  limitTo("unlimited");
  await waiting;
  await swing(keeper, "open");
  await expect.poll(() => [player.disclosed.entities.length, player.disclosed.contests.size]).toEqual([3, 1]);
  await keeper.command(writing("notes/a", {}));
  expect([await uploads(), (await pair()).status.state]).toEqual([[200, 200], "connected"]);
  await server.stop();
  expect((await eventsIn(data))("DiceDrawn")).toHaveLength(1);
  expect(new Backups(join(data, "backups")).all()[0].worlds).toHaveLength(3);
  const files = readdirSync(data, { recursive: true });
  expect(files.filter((name) => /partial|-1000-999$/.test(name))).toEqual([expect.stringMatching(/^checkpoints/)]);
});
