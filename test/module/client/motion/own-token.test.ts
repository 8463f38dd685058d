import { describe, expect, test } from "vitest";
import { hero, region } from "../../../support/play/protected.ts";
import { at, box, DARK, GLASS, sceneOf, twoRooms, wall } from "../../../support/play/scenes.ts";
import { protectedTable, tableOf } from "../../../support/play/table.ts";
import { Distant } from "./distant.ts";

const ADA = { id: "ada", player: "p1", at: [150, 250] };
const HALL = sceneOf(box(0, 0, 3000, 1200), { width: 3000, height: 1200 });
const seat = (scene = HALL, delay?) => new Distant(tableOf(scene, [ADA]), delay);

function onStairs() {
  const levels = ["ground", "attic"].map((_id, up) => ({ _id, elevation: { bottom: 20 * up, top: 20 * up + 20 } }));
  const regions = [region("stairs", [100, 100, 500, 100], [{ type: "changeLevel" }])];
  const scene = sceneOf([], { levels, initialLevel: "ground", regions, tokens: [hero("p1", 150, 150)] });
  return new Distant(protectedTable(scene));
}

/** Until the other floor is shown. */
function climb(player) {
  const { floor } = player.disclosed.scenery;
  player.intend({ kind: "TakeWay", entity: 1, way: player.disclosed.lists.Ways.ways[0].id });
  while (player.disclosed.scenery.floor === floor && player.now < 3000) player.run(10);
  return player;
}

const xsOf = (player) => player.trail().map(([x]) => x);
const stepsOf = (values) => values.slice(1).map((value, index) => value - values[index]);
/** Less the frames at rest before and after. */
const underWay = (steps) => steps.slice(steps.findIndex(Boolean), steps.findLastIndex(Boolean));

/** Of a trail that leads right and down. */
const expectNoStepBack = (trail) => expect(Math.min(...stepsOf(trail.map(([x, y]) => x + y)))).toBe(0);

function expectAtRest(player, place) {
  player.run(3000);
  expect([player.at, player.table.p1.positions[0]]).toEqual([place, place]);
  expect(player.motion.isMovingAt(player.now)).toBe(false);
  expect(player.motion.entitiesAt(player.now)).toBe(player.disclosed.entities);
}

describe("a walk", () => {
  test.each([0, 40, 150])("sets off at once and keeps one speed, with %i ms of delay each way", (delay) => {
    const player = seat(HALL, delay).walk([1350, 250]).run(10);
    expect([player.at, player.answers]).toEqual([[156, 250], []]);
    expectAtRest(player, [1350, 250]);
    expect(new Set(underWay(stepsOf(xsOf(player))))).toEqual(new Set([6]));
    expect(player.sent).toHaveLength(1);
  });

  test("keeps one speed through jitter", () => {
    let count = 0;
    const player = seat(HALL, () => 100 + ((count++ * 37) % 100)).walk([2550, 250]);
    expectAtRest(player.run(3000), [2550, 250]);
    expect(new Set(underWay(stepsOf(xsOf(player))))).toEqual(new Set([6]));
  });

  test("is not given up when the page stalls, and draws before it reads", () => {
    const player = seat().walk([2550, 250]).run(1000);
    Object.assign(player, { isBusy: true }).run(600);
    Object.assign(player, { isBusy: false, isCut: true }).run(50);
    expectAtRest(Object.assign(player, { isCut: false }).run(1000), [2550, 250]);
    expectNoStepBack(player.trail());
  });

  test("gains nothing on the authority at corners", () => {
    const stairs = Array.from({ length: 16 }, (_, leg) => [250 + 100 * (leg >> 1), 250 + 100 * ((leg + 1) >> 1)]);
    const player = seat().walk(...stairs);
    expectAtRest(player.run(2000), stairs.at(-1));
    expectNoStepBack(player.trail());
    expect(player.lead).toBeLessThan(180);
  });

  test("turns at once for a new one", () => {
    const player = seat().walk([1350, 250]).run(1000).walk([750, 950]).run(10);
    expect(player.at).toEqual([750, 256]);
    expectAtRest(player, [750, 950]);
    expect(Math.max(...xsOf(player))).toBe(750);
  });

  test("waits for a distant authority rather than run far ahead", () => {
    const player = seat(HALL, 450).run(500).walk([1350, 250]);
    expectAtRest(player.run(1000), [1350, 250]);
    expect(player.lead).toBeLessThanOrEqual(300);
    expectNoStepBack(player.trail());
  });

  test.each([
    [950, 450],
    [950, 150],
  ])("towards (%i, %i) stops at a wall or door in view", (x, y) => {
    const player = seat(sceneOf(twoRooms())).walk([x, y]).run(2000);
    const [stop] = player.table.p1.positions;
    expectAtRest(player, stop);
    expect(Math.max(...xsOf(player)) - stop[0]).toBeLessThan(7);
  });

  test("goes on through a curtain, which looked like a wall", () => {
    const player = seat(sceneOf(twoRooms({ move: 0 }))).walk([1050, 250]);
    expectAtRest(player, [1050, 250]);
    expectNoStepBack(player.trail());
  });

  test("is not drawn for a token that is not the player's, or off the map", () => {
    const player = new Distant(tableOf(HALL, [ADA, { id: "ghoul", at: [450, 250] }]));
    player.intend({ kind: "Walk", entity: 2, waypoints: [at(850, 250)] }).walk([-50, 250]);
    expect(player.motion.isMovingAt(player.now)).toBe(false);
    expect(player.run(500).answers).toEqual(["not-found", "off-the-map"]);
  });
});

describe("a wrong guess ends where the authority says:", () => {
  test.each([600, 595])("an unseen wall at %i", (x) => {
    const player = seat(sceneOf([wall([x, 0, x, 600])], DARK)).walk([1150, 250]);
    expectAtRest(player, [x - 25, 250]);
    expect(player.lead).toBeLessThanOrEqual(300);
  });

  test("a refusal", () => {
    const player = seat();
    player.table.command({ kind: "SetPaused", paused: true });
    expect(player.walk([1350, 250]).run(100).at).toEqual([210, 250]);
    expect([player.run(500).answers, player.at]).toEqual([["paused"], [150, 250]]);
    expectAtRest(player, [150, 250]);
  });

  test("a pause on the way, after which the walk goes on", () => {
    const player = seat().walk([1350, 250]).run(600);
    player.table.command({ kind: "SetPaused", paused: true });
    expectAtRest(player, player.table.p1.positions[0]);
    player.table.command({ kind: "SetPaused", paused: false });
    expectAtRest(player, [1350, 250]);
  });

  test.each([
    [450, 350],
    [2050, 950],
  ])("a keeper's placing at (%i, %i)", (x, y) => {
    const player = seat().walk([1350, 250]).run(600);
    player.table.place("ada", x, y);
    expectAtRest(player, [x, y]);
    if (x > 2000) expect(new Set(player.trail().map(([, down]) => down))).toEqual(new Set([250, 950]));
  });

  test("stairs", () => {
    const player = climb(onStairs().walk([1150, 150]).run(300));
    expect(player.motion.isMovingAt(player.now)).toBe(false);
    expectAtRest(player, player.at);
  });

  test.each([0, 600])("a connection that falls silent after %i ms", (ms) => {
    const player = seat().walk([1350, 250]).run(ms);
    player.isCut = true;
    player.run(2000);
    expect(player.motion.entitiesAt(player.now)).toBe(player.disclosed.entities);
    expect(player.lead).toBeLessThanOrEqual(300);
    player.isCut = false;
    expectAtRest(player, [1350, 250]);
  });

  test("a connection known to be lost, which predicts nothing more", () => {
    const player = seat().walk([1350, 250]).run(600);
    player.isCut = true;
    player.motion.freeze();
    player.walk([150, 950]);
    expect(player.motion.entitiesAt(player.now)).toBe(player.disclosed.entities);
  });

  test("and without sliding back, for a player who prefers reduced motion", () => {
    const player = Object.assign(seat(), { isStill: true });
    player.table.command({ kind: "SetPaused", paused: true });
    expectAtRest(player.walk([1350, 250]), [150, 250]);
    expect(stepsOf(xsOf(player)).filter((step) => step < 0)).toHaveLength(1);
  });
});

describe("arrow keys", () => {
  test.each([20, 90, 170, 260, 400, 700])("tapped every %i ms go a square each", (ms) => {
    const player = seat();
    for (let taps = 0; taps < 5; taps++) player.press("right").run(ms);
    expectAtRest(player, [650, 250]);
    expectNoStepBack(player.trail());
  });

  test.each([20, 90, 130, 170, 210, 260, 400])("tapped every %i ms go round a corner, not into it", (ms) => {
    const player = seat(sceneOf([...box(0, 0, 1200, 600), ...box(0, 300, 300, 600), ...box(400, 0, 700, 400)]));
    for (const arrow of ["right", "right", "down", "down", "right"]) player.press(arrow).run(ms);
    expectAtRest(player, [450, 450]);
    for (const trail of [player.trail(), player.trodden]) expectNoStepBack(trail);
  });

  test("there and back come home", () => {
    const player = seat().press("right").run(50).press("left");
    expectAtRest(player, [150, 250]);
    expect(player.trodden).toContainEqual([250, 250]);
  });

  test("held, walk evenly within the allowance of intents, and stop soon after they are let go", () => {
    const player = seat().hold("right", 3900);
    const [[letGo], [end]] = [player.at, player.run(1000).at];
    expect(end - letGo).toBeLessThanOrEqual(175);
    expectAtRest(player, [Math.floor(end / 100) * 100 + 50, 250]);
    expect(Math.min(...underWay(stepsOf(xsOf(player))))).toBe(6);
    expect(new Set(player.answers)).toEqual(new Set(["done"]));
  });

  test("held at a wall in view bank no squares beyond it", () => {
    const player = seat(sceneOf(twoRooms())).hold("right", 5000).press("down");
    expectAtRest(player, [550, 350]);
    expect(Math.max(...xsOf(player))).toBeLessThan(582);
    expect(new Set(player.answers)).toEqual(new Set(["done"]));
  });

  test.each([
    [540, 1000],
    [550, 1000],
    [540, 60],
  ])("go along a wall at %i that keeps the token from a square's centre, tapped every %i ms", (x, ms) => {
    const player = new Distant(tableOf(sceneOf([wall([x, 0, x, 600])]), [{ ...ADA, at: [450, 150] }]));
    for (const arrow of ["right", "down", "down", "down"]) player.press(arrow).run(ms);
    expectAtRest(player, [450, 450]);
  });

  test.each([
    ["right", 500],
    ["left", 700],
  ])("take a token of two squares along a wall that it met going %s", (arrow, x) => {
    const player = new Distant(tableOf(sceneOf([wall([600, 0, 600, 600])]), [{ ...ADA, at: [x, 100] }]));
    player.snap = (value) => Math.round(value / 1600) * 1600;
    for (const each of [arrow, "down", "down", "down"]) player.press(each).run(1000);
    expect(player.at[1]).toBe(400);
  });

  test("held at an unseen wall lunge once", () => {
    const player = seat(sceneOf(twoRooms(), DARK)).hold("right", 2000);
    player.frames = [];
    expectAtRest(player.hold("right", 2000), [575, 250]);
    expect(new Set(xsOf(player))).toEqual(new Set([575]));
    expect(player.press("left").run(10).at).toEqual([569, 250]);
  });

  test.each([0, 150])("held at a window do not keep the token beyond it, with %i ms of delay", (delay) => {
    const scene = sceneOf([wall([175, 0, 175, 600], GLASS), wall([400, 0, 400, 600])]);
    const player = seat(scene, delay).hold("right", 2 * delay + 800);
    player.frames = [];
    expect(new Set(xsOf(player.hold("right", 1500)))).toEqual(new Set([150]));
    expectAtRest(player.press("down"), [150, 350]);
  });

  test("work at once after stairs, which bring no snapshot if all looks the same", () => {
    const player = climb(onStairs());
    expect(player.press("down").run(10).at).toEqual([150, 156]);
    expectAtRest(player, [150, 250]);
  });

  test("are drawn at once after a walk that the authority finished first", () => {
    const player = Object.assign(seat(sceneOf(twoRooms())), { isCut: true })
      .walk([850, 250])
      .run(1200);
    expectAtRest(Object.assign(player, { isCut: false }), [575, 250]);
    expectAtRest(player.press("left").press("left").press("down"), [350, 350]);
  });

  test("interrupt a long walk from where the token is seen to be", () => {
    expectAtRest(seat().walk([1350, 250]).run(1000).press("down"), [750, 350]);
  });
});
