// Fifty parties that never stop, in one room with a real store. Ticks run back to back, and frames are only counted.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quantities, TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { encode } from "../../schemas/wire/codec.ts";
import { FogBudget } from "../../server/game/learning/fog-budget.ts";
import { wallOn } from "../../server/game/truth/state.ts";
import { seededDice } from "../../server/host/world/dice.ts";
import { LiveWorld } from "../../server/host/world/live-world.ts";
import { systemClock } from "../../server/node/clock.ts";
import { Store } from "../../server/node/store/store.ts";
import { doorIn } from "../support/play/commands.ts";
import { percentiles, randomFrom, rounded, timed } from "./figures.ts";
import { gameOf, keeperOf, STAGE, walkFrom } from "./game.ts";

const SIZE = { rooms: 19, players: 50, npcs: 150, lamps: 100, sounds: 20 };
const [WARM_UP_SECONDS, MARGIN, EDITS] = [15, 1.1, 200];

/** An advance begins when a party is given its turn, and is charged as it ends. */
function timeAdvances(note) {
  const turnsOn = Reflect.get(FogBudget.prototype, "turnsOn");
  FogBudget.prototype.turnsOn = function (...where) {
    const turns = turnsOn.apply(this, where);
    let start;
    return {
      ...turns,
      takeTurn(player) {
        start = performance.now();
        return turns.takeTurn(player) || note(null);
      },
      charge(player) {
        note(performance.now() - start);
        turns.charge(player);
      },
    };
  };
  return () => (FogBudget.prototype.turnsOn = turnsOn);
}

function swing(live, { _id }) {
  const { state } = wallOn(live.world.truth.stages.get(STAGE), _id).door;
  return doorIn(live, STAGE, _id, state === "open" ? "closed" : "open");
}

function play(room, keeper, { scene, players }, seconds, random) {
  const stage = room.world.truth.stages.get(STAGE);
  let [bytes, lastId, turnsMissed] = [0, 0, 0];
  const seats = players.map((player) => ({
    player,
    connection: room.connect({ role: "player", player }, STAGE, (frame) => (bytes += frame.length)),
  }));
  const doors = scene.walls.filter(({ door, ds }) => door === 1 && !ds);
  const [ticks, advances] = [[], []];
  const stopTiming = timeAdvances((ms) => {
    if (ms === null) turnsMissed++;
    else advances.push(ms);
  });
  for (let tick = -WARM_UP_SECONDS * TICKS_PER_SECOND; tick < seconds * TICKS_PER_SECOND; tick++) {
    if (tick === 0) bytes = turnsMissed = ticks.length = advances.length = 0;
    for (const { player, connection } of seats.filter((each) => !stage.walks.has(each.player)))
      connection.receive(
        encode("PlayerRequest", { id: ++lastId, intent: walkFrom(SIZE.rooms, stage.tokens.get(player).at, 3, random) }),
      );
    if (tick % TICKS_PER_SECOND === 7) keeper.send(swing(room, doors[Math.floor(random(doors.length))]));
    ticks.push(timed(() => room.tick()));
  }
  stopTiming();
  for (const { connection } of seats) connection.close();
  const meanOf = (some) => some.reduce((sum, each) => sum + each) / some.length;
  const perSecond = Math.floor(advances.length / seconds);
  // The budget is for a second, so it is a second's advances whose cost has to be covered.
  const meansBySecond = Array.from({ length: seconds }, (_, second) =>
    meanOf(advances.slice(second * perSecond, (second + 1) * perSecond)),
  );
  return {
    tickMs: percentiles(ticks),
    advancesPerPartySecond: rounded(advances.length / seconds / players.length),
    turnsMissed,
    fogMsPerSecond: rounded(advances.reduce((sum, each) => sum + each) / seconds),
    advanceMs: percentiles(advances),
    advanceCostMs: {
      measured: rounded(MARGIN * percentiles(meansBySecond).p99),
      registered: quantities.advanceCost.value,
    },
    frameKilobytesPerPlayerSecond: rounded(bytes / seconds / players.length / 1000),
  };
}

/** From the keeper's request to the end of the tick that answers it, with everyone standing still. */
function edit(room, keeper, { scene }, random) {
  const some = (walls) => Array.from({ length: EDITS }, () => walls[Math.floor(random(walls.length))]);
  const headOf = (key) => room.vault.state.protections.get(STAGE).documents.get(key);
  const swingTimes = (kind) =>
    some(scene.walls.filter(({ door }) => door === kind)).map((door) =>
      timed(() => keeper.carryOut(swing(room, door))),
    );
  const [doorMs, secretDoorMs] = [1, 2].map((kind) => percentiles(swingTimes(kind)));
  const wallTimes = some(scene.walls.filter(({ door }) => !door)).map((wall) => {
    const key = `walls/${wall._id}`;
    const json = JSON.stringify({ ...wall, c: wall.c.with(3, wall.c[3] + 10 + Math.floor(random(20))) });
    const edits = [{ key, json, base: headOf(key).revision, placed: false }];
    return timed(() => keeper.carryOut({ kind: "WriteDocuments", protection: STAGE, edits }));
  });
  return { doorMs, secretDoorMs, wallEditMs: percentiles(wallTimes) };
}

async function inRoom(size, measure) {
  const folder = mkdtempSync(join(tmpdir(), "keyhole-bench-"));
  const store = Store.open(folder);
  try {
    const [random, log, vaultLog] = [randomFrom(3), store.log("logs", "bench"), store.log("vaults", "bench")];
    const room = new LiveWorld({ log, vaultLog, dice: seededDice("0"), clock: systemClock, firstTick: 0 });
    const [keeper, game] = [keeperOf(room), gameOf(size, random)];
    for (const command of game.commands) keeper.carryOut(command);
    return { walls: game.scene.walls.length, ...measure(room, keeper, game, random) };
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}

export const bigRoom = (seconds) =>
  inRoom(SIZE, (room, keeper, game, random) => play(room, keeper, game, seconds, random));

export const edits = () => inRoom({ ...SIZE, players: 6, npcs: 20 }, edit);
