// A table that plays on a simulated clock, in a real store. Frames are made and only counted.
import { TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { encode } from "../../schemas/wire/codec.ts";
import { seededDice } from "../../server/host/world/dice.ts";
import { LiveWorld } from "../../server/host/world/live-world.ts";
import { systemClock } from "../../server/node/clock.ts";
import { contestIn, doorIn, moveIn } from "../support/play/commands.ts";
import { randomFrom } from "./figures.ts";
import { gameOf, keeperOf, STAGE, walkFrom } from "./game.ts";

export const WORLD = "bench";

const RATINGS = ["Listen", "Stealth"].map((skill) => ({ skill, value: 50 }));

/** A player who has arrived sets off again after `restSeconds` on average. */
export function eveningOf(store, size, restSeconds) {
  const random = randomFrom(7);
  const one = (list) => list[Math.floor(random(list.length))];
  const tally = { ticks: 0, records: 0, events: 0 };
  const logOf = (name, note = (_entry) => {}) => ({
    read: () => [],
    last: () => store.log(name, WORLD).last(),
    append(entry) {
      store.log(name, WORLD).append(entry);
      note(entry);
    },
  });
  const log = logOf("logs", ({ happened, learned }) => {
    tally.records++;
    tally.events += happened.length + learned.length;
  });
  store.table("worlds").set(WORLD, { createdAt: 0 });
  const room = new LiveWorld({
    log,
    vaultLog: logOf("vaults"),
    dice: seededDice("0"),
    clock: systemClock,
    firstTick: 0,
  });
  const [keeper, { scene, players, commands }] = [keeperOf(room), gameOf(size, random)];
  const actors = scene.tokens.map(({ actorId }) => ({ actor: actorId, effects: [], ratings: RATINGS }));
  for (const command of [...commands, { kind: "SetActors", actors }]) keeper.carryOut(command);
  const stage = room.world.truth.stages.get(STAGE);
  const seats = players.map((player) => ({ player, line: room.connect({ role: "player", player }, STAGE, () => {}) }));
  const doors = scene.walls.filter(({ door, ds }) => door === 1 && !ds);
  const npcs = scene.tokens.slice(players.length).map(({ _id }) => _id);
  const lights = scene.lights.map((light, index) => ({ ...light, _id: `lights${index}` }));
  let lastId = 0;

  const edit = (key, data) => {
    const base = room.vault.state.protections.get(STAGE).documents.get(key).revision;
    const edits = [{ key, json: JSON.stringify(data), base, placed: false }];
    return { kind: "WriteDocuments", protection: STAGE, edits };
  };
  const keeperActs = {
    10: () => doorIn(room, STAGE, one(doors)._id, one(["open", "closed"])),
    15: () => ({ kind: "MakeSound", token: one(npcs), cue: "growl", radius: 16 * 3000 }),
    20: () => {
      const [npc, { x, y }] = [one(npcs), stage.tokens.get(one(players)).at];
      return moveIn(room, STAGE, npc, x / 16, y / 16);
    },
    60: () => contestIn(room, STAGE, `c${tally.ticks}`, { token: one(players), against: one(npcs) }),
    120: () => {
      const light = one(lights);
      return edit(`lights/${light._id}`, { ...light, x: light.x + Math.floor(random(50)) });
    },
    300: () => {
      const wall = one(scene.walls.filter(({ door }) => !door));
      return edit(`walls/${wall._id}`, { ...wall, c: wall.c.with(3, wall.c[3] + 5 + Math.floor(random(10))) });
    },
  };
  function tick() {
    tally.ticks++;
    for (const { player, line } of seats) {
      if (stage.walks.has(player) || random(restSeconds * TICKS_PER_SECOND) >= 1) continue;
      const intent = walkFrom(size.rooms, stage.tokens.get(player).at, 1, random);
      line.receive(encode("PlayerRequest", { id: ++lastId, intent }));
    }
    for (const [seconds, act] of Object.entries(keeperActs))
      if (tally.ticks % (Number(seconds) * TICKS_PER_SECOND) === Number(seconds)) keeper.send(act());
    room.tick();
  }
  return { room, tally, tick, walls: scene.walls.length, writeTo: (reopened) => (store = reopened) };
}
