// A clever player, who knows the house and the server's code, and lacks only where the source is. They walk to sixty
// spots and keep each position from which the server would have sent them the very same frames.
import { afterEach, describe, expect, test, vi } from "vitest";
import * as zones from "../../server/game/perception/zones.ts";
import { box, DARK, sceneOf, wall } from "../support/play/scenes.ts";
import { ADA, GHOUL, loadedDice, tableOf } from "../support/play/table.ts";

afterEach(() => vi.restoreAllMocks());

/** The hall lies under a room of 12 by 5 squares, with a door, a curtain, another door and a shutter between them. */
const partition = [
  {},
  { door: 1 },
  {},
  {},
  { move: 0 },
  { move: 0 },
  {},
  { door: 1 },
  {},
  {},
  { flags: { keyhole: { material: "shutter" } } },
  {},
];
const HOUSE = sceneOf(
  [...box(0, 0, 1200, 1000), ...partition.map((kind, index) => wall([100 * index, 500, 100 * index + 100, 500], kind))],
  { ...DARK, height: 1000 },
);

const SPOTS = Array.from({ length: 60 }, (_, index) => {
  const [row, step] = [Math.floor(index / 12), index % 12];
  return [100 * (row % 2 ? 11 - step : step) + 50, 550 + 100 * row];
});
/** Two in each square, and some that hug the partition and the zones' edges. */
const CANDIDATES = [
  ...Array.from({ length: 120 }, (_, index) => [
    100 * (index % 12) + (index < 60 ? 20 : 75),
    100 * (Math.floor(index / 12) % 5) + (index < 60 ? 30 : 85),
  ]),
  ...[300, 450, 599].flatMap((x) => [
    [x, 300],
    [x, 499],
  ]),
];
const zoneOf = ([x, y]) => `${Math.floor(x / 300)},${Math.floor(y / 300)}`;

const SOURCES = {
  sound: {
    lantern: undefined,
    act: (table, index) =>
      table.send({ kind: "MakeSound", token: "ghoul", cue: "growl", radius: 16 * (1000 + 40 * index) }),
  },
  light: { lantern: 700, act() {} },
};

function* framesFrom(channel, at) {
  const { lantern, act } = SOURCES[channel];
  const table = tableOf(
    HOUSE,
    [
      { ...ADA, at: SPOTS[0] },
      { ...GHOUL, at, lantern },
    ],
    { dice: loadedDice({ ada: 1 }) },
  );
  for (const [index, spot] of SPOTS.entries()) {
    table.p1.walk(spot);
    act(table.run(5), index);
    yield table.run(14).p1.received.splice(0);
  }
}

function consistentWith(channel, truth) {
  const bytesOf = (frames) => frames.map(({ tick, hex }) => `${tick} ${hex}`).join();
  const heard = [...framesFrom(channel, truth)];
  expect(heard.flat().filter((frame) => frame.channel === channel).length).toBeGreaterThan(0);
  return CANDIDATES.filter((candidate) => {
    const frames = framesFrom(channel, candidate);
    return heard.every((expected) => bytesOf(frames.next().value) === bytesOf(expected));
  });
}

describe.each(Object.keys(SOURCES))("of a %s", (channel) => {
  const truth = [420, 430];
  const zone = CANDIDATES.filter((candidate) => zoneOf(candidate) === zoneOf(truth));

  test("the clever player can rule out no part of its zone", () => {
    const left = consistentWith(channel, truth);
    expect(left).toEqual(expect.arrayContaining(zone));
    expect(left.length).toBeLessThan(CANDIDATES.length / 2);
  });

  test("they could, were there no zones", () => {
    vi.spyOn(zones, "zoneRepresentativeOf").mockImplementation((_, source) => source);
    expect(consistentWith(channel, truth)).not.toEqual(expect.arrayContaining(zone));
  });
});
