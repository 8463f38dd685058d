// A real room on a simulated clock. Everything goes in and out as frames, and is judged by what a client decodes.
import { Disclosed } from "../../../module/client/view/disclosed.ts";
import { decode, encode } from "../../../schemas/wire/codec.ts";
import { cellState, CHUNK_SIDE, chunkKey, UNEXPLORED } from "../../../schemas/wire/fog.ts";
import { CHANNELS, CONSOLE } from "../../../schemas/wire/messages.ts";
import { parseScript, setupFor } from "../../../server/cli/rehearse/script.ts";
import { seededDice } from "../../../server/host/world/dice.ts";
import { LiveWorld } from "../../../server/host/world/live-world.ts";
import { systemClock } from "../../../server/node/clock.ts";
import { importScene } from "../../../server/game/scene/import.ts";
import { at } from "./scenes.ts";

const UNANSWERED = "unanswered";

export function memoryLog() {
  const entries = [];
  return {
    entries,
    last: () => structuredClone(entries.at(-1)),
    at(index) {
      const [entry] = this.read(index);
      return entry;
    },
    *read(from = 0) {
      for (let index = from; index < entries.length; index++) yield structuredClone(entries[index]);
    },
    append: (entry) => void entries.push(structuredClone(entry)),
  };
}

/** Makes every write to a log fail. Returns the function that makes room again. */
export function fillDisk(log) {
  const { append } = log;
  log.append = () => {
    throw new Error("no space left");
  };
  return () => void (log.append = append);
}

/** The room events of one kind that a table has stored. */
export const eventsOf = ({ log }, kind) =>
  [...log.read()].flatMap(({ happened }) => happened.filter((event) => event.kind === kind));

/** What the server holds that p1 knows of the stage in view. */
export const viewerOf = ({ room, stage }) => room.world.knowledge.players.get("p1").stages.get(stage);

/** In the chunks that a client holds. */
export function stateOfCell(fog, column, row) {
  const [x, y] = [column, row].map((cell) => Math.floor(cell / CHUNK_SIDE));
  const chunk = fog.get(chunkKey(x, y));
  return chunk ? cellState(chunk.cells, (row - y * CHUNK_SIDE) * CHUNK_SIDE + column - x * CHUNK_SIDE) : UNEXPLORED;
}

/** `tokens` are as in a rehearsal's script. */
export const setupOf = (scene, tokens, rules = "coc7") => setupFor(importScene(scene), parseScript({ tokens, rules }));

class Seat {
  received = [];
  disclosed = new Disclosed();
  lastId = 0;

  constructor(table, player) {
    this.table = table;
    this.player = player;
    this.reconnect();
  }

  reconnect() {
    this.connection?.close();
    this.connection = this.table.room.connect({ role: "player", player: this.player }, this.table.stage, (frame) => {
      const { message } = decode("PlayerFrame", frame);
      this.disclosed.apply(message);
      const hex = Buffer.from(frame).toString("hex");
      this.received.push({ tick: this.table.tick, channel: CHANNELS[message.kind], hex, message });
    });
  }

  /** As a reloaded page. */
  startAfresh() {
    [this.received, this.disclosed] = [[], new Disclosed()];
    this.reconnect();
  }

  send(intent, id = ++this.lastId) {
    this.connection.receive(encode("PlayerRequest", { id, intent }));
  }

  /** Takes one tick, and returns its own answer. */
  intend(intent, id = ++this.lastId) {
    const before = this.received.length;
    this.send(intent, id);
    this.table.run(1);
    const messages = this.received.slice(before).map(({ message }) => message);
    return messages.find((each) => each.kind === "Reply" && each.id === id)?.result ?? UNANSWERED;
  }

  walk(...waypoints) {
    return this.intend({ kind: "Walk", entity: 1, waypoints: waypoints.map(([x, y]) => at(x, y)) });
  }

  on(channel) {
    return this.received.filter((each) => each.channel === channel).map(({ message }) => message);
  }

  /** Every frame with its tick: equal for two seats that were sent the same. */
  get bytes() {
    return this.received.map(({ tick, hex }) => [tick, hex].join(" "));
  }

  /** In pixels, in alias order. */
  get positions() {
    return this.disclosed.entities.map(({ x, y }) => [x / 16, y / 16]);
  }

  fogAt(x, y) {
    const [column, row] = [x, y].map((pixels) => Math.floor((pixels * 16) / this.disclosed.scenery.gridSize));
    return ["unexplored", "explored", "dim", "bright"][stateOfCell(this.disclosed.fog, column, row)];
  }
}

export class Table {
  tick = 0;
  stage = CONSOLE;
  vaultLog = memoryLog();
  keeperHeard = [];
  lastId = 0;

  constructor(setup, { dice = seededDice("0"), log = memoryLog() } = {}) {
    this.dice = dice;
    this.log = log;
    this.open();
    this.room.openScene(setup);
    this.seats = Object.fromEntries(setup.players.map(({ id }) => [id, new Seat(this, id)]));
    this.p1 = this.seats.p1;
  }

  open() {
    this.room = new LiveWorld({
      log: this.log,
      vaultLog: this.vaultLog,
      dice: this.dice,
      clock: systemClock,
      firstTick: this.tick,
    });
    this.connectKeeper();
  }

  connectKeeper() {
    this.keeper = this.room.connect({ role: "keeper" }, undefined, (frame) => {
      this.keeperHeard.push(decode("KeeperFrame", frame).message);
    });
  }

  /** Throws away all but the log. */
  restart() {
    this.open();
    for (const seat of Object.values(this.seats)) seat.reconnect();
    return this;
  }

  run(ticks) {
    for (const end = this.tick + ticks; this.tick < end; this.tick++) this.room.tick();
    return this;
  }

  send(command, id = ++this.lastId) {
    this.keeper.receive(encode("KeeperRequest", { id, command: { stage: this.stage, ...command } }));
  }

  /** Takes one tick, and returns its own refusal. Undefined means that it was carried out. */
  command(command, id = ++this.lastId) {
    const before = this.keeperHeard.length;
    this.send(command, id);
    this.run(1);
    const reply = this.keeperHeard.slice(before).find((each) => each.kind === "KeeperReply" && each.id === id);
    return reply ? reply.refusal?.text : UNANSWERED;
  }

  latest(kind) {
    return this.keeperHeard.findLast((message) => message.kind === kind);
  }

  place(token, x, y) {
    return this.command({ kind: "PlaceToken", token, to: at(x, y) });
  }

  door(state, wall = "door") {
    return this.command({ kind: "SetDoor", wall, state });
  }

  sound(token, radius) {
    return this.command({ kind: "MakeSound", token, cue: "growl", radius: radius * 16 });
  }

  contest(contest, fields = {}) {
    const sides = { token: "ada", skill: "Stealth", against: "ghoul", opposing: "Listen" };
    return this.command({ kind: "CallContest", contest, ...sides, mutual: false, ...fields });
  }
}

export const tableOf = (scene, tokens, options = {}) =>
  new Table(setupOf(scene, tokens, options.rules), options).run(1);

/** Dice that give each roller their number, or their list of numbers and then its last, and count their draws. */
export function loadedDice(rolls) {
  const dice =
    (roller) =>
    (sides = 100) => {
      dice.draws.push(roller);
      const left = Array.isArray(rolls[roller]) ? rolls[roller] : [rolls[roller]];
      return Math.min(left.length > 1 ? left.shift() : left[0], sides);
    };
  dice.draws = [];
  return dice;
}

export const ADA = { id: "ada", player: "p1", at: [550, 250], skills: { Listen: 60, Stealth: 50 } };
export const GHOUL = { id: "ghoul", at: [750, 250], skills: { Listen: 73 } };
