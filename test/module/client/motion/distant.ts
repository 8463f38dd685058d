// A player some way from a real room, on a simulated clock. They draw a frame every 10 ms.
import { Motion } from "../../../../module/client/motion/motion.ts";
import { Disclosed } from "../../../../module/client/view/disclosed.ts";
import { at } from "../../../support/play/scenes.ts";

const FRAME_MS = 10;
const ARROWS = { left: [-100, 0], right: [100, 0], up: [0, -100], down: [0, 100] };
const centre = (value) => (Math.floor(value / 1600) + 0.5) * 1600;
const inPixels = ({ x, y }) => [x / 16, y / 16];

export class Distant {
  now = 0;
  disclosed = new Disclosed();
  isStill = false;
  isCut = false;
  /** Of each coordinate of the token's centre. */
  snap = centre;
  /** The page neither draws nor reads. */
  isBusy = false;
  motion = new Motion(this.disclosed, () => this.isStill);
  /** Each with the tokens as drawn, and as in the last snapshot to arrive. */
  frames = [];
  sent = [];
  answers = [];
  /** Every place that the room has had the player's token in. */
  trodden = [];
  #lines = { up: [], down: [] };
  #read = 0;
  #onAnswer = new Map();

  /** `delay` is each way, and may be a function. Nothing overtakes, as on a socket. */
  constructor(table, delay: any = 150) {
    this.table = table;
    this.delay = typeof delay === "number" ? () => delay : delay;
    this.run(500);
    [this.frames, this.trodden] = [[], []];
  }

  #post(line, deliver) {
    this.#lines[line].push({ due: this.now + this.delay(), deliver });
  }

  #receive(message) {
    this.disclosed.apply(message);
    this.motion.receive(message, this.now);
    if (message.kind !== "Reply") return;
    this.answers.push(message.result);
    this.#onAnswer.get(message.id)?.(message.result, this.now);
  }

  run(ms) {
    const seat = this.table.p1;
    for (const end = this.now + ms; this.now < end;) {
      this.now += FRAME_MS;
      if (this.now % 50 === 0) this.trodden.push((this.table.run(1), seat.positions[0]));
      for (const { message } of seat.received.slice(this.#read)) this.#post("down", () => this.#receive(message));
      this.#read = seat.received.length;
      if (this.isBusy) continue;
      for (const line of Object.values(this.#lines))
        while (!this.isCut && line[0]?.due <= this.now) line.shift().deliver();
      this.frames.push({ drawn: this.motion.entitiesAt(this.now), told: this.disclosed.entities });
    }
    return this;
  }

  intend(intent) {
    const id = ++this.table.p1.lastId;
    this.sent.push(intent);
    this.#onAnswer.set(id, this.motion.predict(intent, this.now));
    this.#post("up", () => this.table.p1.send(intent, id));
    return this;
  }

  walk(...waypoints) {
    return this.intend({ kind: "Walk", entity: 1, waypoints: waypoints.map(([x, y]) => at(x, y)) });
  }

  press(arrow, isHeld = false) {
    const press = { by: at(...ARROWS[arrow]), snap: ({ x, y }) => ({ x: this.snap(x), y: this.snap(y) }), isHeld };
    const walk = this.motion.walkFor(1, press, this.now);
    return walk ? this.intend(walk) : this;
  }

  hold(arrow, ms) {
    for (let held = 0; held < ms; held += 30) this.press(arrow, held > 0).run(30);
    return this;
  }

  /** In pixels, for each frame that has the token. */
  trail(id = 1) {
    return this.frames.flatMap(({ drawn }) => drawn.filter((entity) => entity.id === id).map(inPixels));
  }

  get at() {
    return this.trail().at(-1);
  }

  /** The furthest that the player's token was drawn from the last snapshot, in pixels. */
  get lead() {
    return Math.max(...this.frames.map(({ drawn: [a], told: [b] }) => Math.hypot(a.x - b.x, a.y - b.y) / 16));
  }
}
