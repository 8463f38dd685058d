// The twins are played from the vault, released, changed as a keeper might in Foundry, and protected again.
import fc from "fast-check";
import { expect, test } from "vitest";
import { extra, hero, protectAgain, release } from "../support/play/protected.ts";
import { protectedTable } from "../support/play/table.ts";
import { actionsFor, differingChannels, integer, sceneFor, twins } from "./worlds.ts";

const RUNS = Math.ceil(Number(process.env.KEYHOLE_TWINS ?? 60) / 6);
const ON_THE_MAP = /^(hidden-)?(walk|use-door|door|fog|reveal|climb|look|upload|undo|place|restart)$/;

const upright = ([hall, ...cellars]) => [
  { ...hall, isMirrored: false },
  ...cellars.map((cellar, index) => ({ ...cellar, salt: `twin${index}` })),
];

const lantern = ({ lantern: reach }) => ({ light: { dim: (reach ?? 0) / 20 } });

function foundrySceneFor(hall, cellar) {
  const centred = (token) => ({ ...token, x: token.x + 50 - hall.gridSize / 2, y: token.y + 50 - hall.gridSize / 2 });
  const tokens = [
    hero("p1", ...hall.ada.at, { _id: "ada", ...lantern(hall.ada) }),
    hero("p2", ...cellar.otherPlayer.at, { _id: "bram", ...lantern(cellar.otherPlayer) }),
    ...cellar.tokens.map((each, index) => extra(`lurker${index}`, ...each.at, lantern(each))),
  ];
  return { ...sceneFor(hall, cellar), _id: "house", tokens: tokens.map(centred) };
}

function released(hall, cellar) {
  const table = protectedTable(foundrySceneFor(hall, cellar), { showsVideo: hall.showsVideo });
  const actions = actionsFor(table, hall, cellar);
  const steps = [...cellar.steps, ...hall.steps].filter(({ kind }) => ON_THE_MAP.test(kind));
  for (let tick = 0; tick <= 80; tick++) {
    for (const each of steps) if (each.tick === tick) actions[each.kind](each);
    table.run(1);
  }
  return release(table);
}

/** On every floor that she knows, and with all that was hidden from her map given back. */
function receivedAfter(table, scene, change) {
  protectAgain(table, scene, change);
  for (const { id: floor } of table.p1.disclosed.scenery.floors) table.p1.intend({ kind: "LookAt", floor });
  table.p1.intend({ kind: "LookAt", floor: 1 });
  for (const _ of [1, 2]) table.command({ kind: "ChangeFog", level: "hall", players: ["p1"], action: "restore" });
  return table.run(20).p1.received;
}

const padding = fc.constantFrom(0, 100, 137);
const grid = fc.constantFrom(100, 70, 41, 150);
const scale = integer(40, 200).map((percent) => percent / 100);

test("whatever the scene has become, a player with no token in it is sent the same", () => {
  let withMaps = 0;
  fc.assert(
    fc.property(
      twins.map(upright),
      twins.map(upright),
      fc.record({ padding, grid, scaleX: scale, scaleY: scale }, { requiredKeys: [] }),
      ([hall, first, second], [otherHall, otherCellar], change) => {
        const rebuilt = { ...otherHall, gridSize: hall.gridSize };
        const [one, other] = [
          [first, sceneFor(hall, first)],
          [second, sceneFor(rebuilt, { ...otherCellar, salt: second.salt })],
        ].map(([cellar, scene]) =>
          receivedAfter(released(hall, cellar), { ...scene, _id: "house", tokens: [] }, change),
        );
        expect(differingChannels(one, other)).toEqual([]);
        if (one.some(({ channel }) => channel === "fog")) withMaps++;
      },
    ),
    { numRuns: RUNS },
  );
  expect(withMaps).toBeGreaterThan(RUNS / 4);
});

// Not scaled, since whole pixels would then put the ends of the cellar's walls through the partition.
test("a player who is back in the hall learns nothing of a cellar that was rebuilt", () => {
  fc.assert(
    fc.property(twins.map(upright), fc.record({ padding, grid }), ([hall, first, second], change) => {
      const [one, other] = [first, second].map((cellar) => {
        const scene = foundrySceneFor(hall, { ...cellar, salt: first.salt });
        return receivedAfter(released(hall, first), scene, change);
      });
      expect(differingChannels(one, other)).toEqual([]);
    }),
    { numRuns: RUNS },
  );
});
