import { expect, test } from "vitest";
import { Track } from "../../../../module/client/motion/track.ts";
import { at, sceneOf, twoRooms } from "../../../support/play/scenes.ts";
import { tableOf } from "../../../support/play/table.ts";
import { Distant } from "./distant.ts";

const TOKENS = [
  { id: "ada", player: "p1", at: [50, 50] },
  { id: "bram", player: "p2", at: [100, 250] },
];
const watch = (delay?) => new Distant(tableOf(sceneOf(twoRooms({ door: 1, ds: 1 })), TOKENS), delay);
const bram = (player, intent) => player.table.seats.p2.send({ entity: 1, ...intent });
const xsOf = (player) => player.trail(2).map(([x]) => x);

test.each([0, 40])("a walker moves in every frame, with %i ms of jitter, and never beyond what was told", (jitter) => {
  let count = 0;
  const player = watch(() => 150 + (jitter && (count++ * 17) % jitter));
  bram(player, { kind: "Walk", waypoints: [at(550, 250)] });
  const xs = xsOf(player.run(1500)).filter((x) => x > 100 && x < 550);
  expect(new Set(xs.slice(1).map((x, index) => x - xs[index]))).toEqual(new Set([6]));
  expect(player.frames.filter(({ drawn, told }) => drawn[1].x > told[1].x)).toEqual([]);
  expect(player.motion.entitiesAt(player.now)).toBe(player.disclosed.entities);
});

test("a token is drawn in just the frames whose snapshot has it, and comes back without sliding", () => {
  const player = watch();
  bram(player, { kind: "Walk", waypoints: [at(650, 250), at(650, 50), at(650, 250), at(550, 250)] });
  const { frames } = player.run(3000);
  expect(frames.map(({ drawn }) => drawn.length)).toEqual(frames.map(({ told }) => told.length));
  const back = frames[frames.findLastIndex(({ told }) => told.length === 1) + 1];
  expect(back).not.toBe(frames[0]);
  expect(back.drawn).toEqual(back.told);
});

test("a keeper's nudge slides, and a placing further off does not", () => {
  const player = watch();
  player.table.place("bram", 200, 250);
  expect(new Set(xsOf(player.run(600))).size).toBeGreaterThan(10);
  player.frames = [];
  player.table.place("bram", 500, 250);
  expect(new Set(xsOf(player.run(600)))).toEqual(new Set([200, 500]));
});

test("a token turns the short way", () => {
  const player = watch();
  bram(player, { kind: "Turn", rotation: 300 });
  player.run(600);
  bram(player, { kind: "Turn", rotation: 30 });
  const turns = player.run(600).frames.map(({ drawn }) => drawn[1].rotation);
  expect(turns.filter((turn) => turn > 30 && turn < 300)).toEqual([]);
  expect([new Set(turns).size > 5, turns.at(-1)]).toEqual([true, 30]);
});

test("nothing slides for a player who prefers reduced motion", () => {
  const player = Object.assign(watch(), { isStill: true });
  bram(player, { kind: "Walk", waypoints: [at(550, 250)] });
  expect(player.run(1500).frames.filter(({ drawn, told }) => drawn !== told)).toEqual([]);
});

test("a burst of snapshots is caught up with", () => {
  const track = new Track({ x: 0, y: 0, rotation: 0 });
  for (let stride = 1; stride <= 40; stride++) track.add({ x: 30 * stride, y: 0, rotation: 0 }, 100, 1000);
  expect([track.poseAt(1000).x, track.poseAt(1301).x, track.isMovingAt(1301)]).toEqual([0, 1200, false]);
});
