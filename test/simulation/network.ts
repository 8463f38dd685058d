// Stands in for socket.io on both sides. As over TCP, a connection keeps its order, and loses messages only by ending.
import { EventEmitter } from "node:events";
import { bundle } from "../../schemas/wire/bundles.ts";
import { FRAME_EVENT } from "../../schemas/wire/messages.ts";

const RETRY_TICKS = 5;

let newSocket;

/** The real Link calls this, in place of socket.io-client's. */
export const io = () => newSocket();

/** The browser's end. */
class Socket {
  connected = false;
  active = true;
  events = new EventEmitter();
  parts = [];
  /** Its connection, once it has one. */
  pipe = null;

  on(event, listener) {
    this.events.on(event, listener);
    return this;
  }

  off() {
    this.events.removeAllListeners();
    return this;
  }

  hasListeners(event) {
    return this.events.listenerCount(event) > 0;
  }

  emit(event, part, acknowledge?) {
    this.parts.push(part);
    acknowledge?.();
    if (event === FRAME_EVENT) this.pipe.up.push(Buffer.concat(this.parts.splice(0)));
  }

  connect() {
    this.active = true;
  }

  disconnect() {
    this.active = this.connected = false;
  }
}

/** The way between one tab and the server, with whatever ails it. Faults go by the clock, so twins meet the same. */
export class Line {
  socket;
  /** Connections that the server believes in, of which the browser may have given up all but one. */
  pipes = [];
  stalledUntil = { up: 0, down: 0 };
  repeating = { until: 0, after: 0 };
  repeats = [];
  cutting = null;
  retryAt = 0;

  /** `accept` is given a way to send, and returns the server's connection, or null if no server is there. */
  constructor(accept, tally) {
    this.accept = accept;
    this.tally = tally;
  }

  /** Makes a client, whose Link then uses this line. */
  dial(make) {
    newSocket = () => this.newSocket();
    return make();
  }

  newSocket() {
    for (const pipe of this.pipes) pipe.endsAt ??= 0;
    this.repeats = [];
    return (this.socket = new Socket());
  }

  delay({ way, ticks }, now) {
    this.stalledUntil[way] = Math.max(this.stalledUntil[way], now + ticks);
  }

  repeat({ ticks, after }, now) {
    this.repeating = { until: now + ticks, after };
  }

  cut(fault, now) {
    for (const way of fault.dead) this.delay({ way, ticks: fault.ticks }, now);
    this.cutting = { ...fault, at: now + fault.ticks };
  }

  /** The server's process has gone. */
  reset(now) {
    [this.pipes, this.repeats] = [[], []];
    this.lose(now + 1);
  }

  lose(retryAt) {
    const { socket } = this;
    this.retryAt = Math.max(this.retryAt, retryAt);
    if (!socket.connected) return;
    if (socket.pipe.up.length > 0) this.tally("lost requests");
    if (socket.pipe.down.length > 0) this.tally("lost frames");
    socket.connected = false;
    socket.events.emit("disconnect");
  }

  connect(now) {
    const { socket } = this;
    const pipe = { up: [], down: [], waiting: [], endsAt: null, connection: null };
    this.retryAt = now + RETRY_TICKS;
    try {
      pipe.connection = this.accept((frame) => pipe.waiting.push(frame));
    } catch (refusal) {
      // socket.io does not try again after the server has turned it away.
      socket.active = false;
      return socket.events.emit("connect_error", { message: refusal.message, data: { retryAfter: refusal.seconds } });
    }
    if (pipe.connection === null) return socket.events.emit("connect_error", new Error("websocket error"));
    this.pipes.push(pipe);
    Object.assign(socket, { pipe, connected: true });
    socket.events.emit("connect");
  }

  carryUp(now) {
    const { socket, cutting } = this;
    if (cutting && now >= cutting.at) {
      this.cutting = null;
      const pipe = socket.connected && socket.pipe;
      this.lose(now + cutting.awayFor);
      if (pipe) Object.assign(pipe, { endsAt: now + cutting.lingers, up: cutting.deliversLate ? pipe.up : [] });
    }
    for (const pipe of this.pipes.filter(({ endsAt }) => endsAt !== null && now >= endsAt)) {
      if (pipe.up.length > 0 && socket.connected) this.tally("requests overtaken by their retry");
      for (const frame of pipe.up) pipe.connection.receive(frame);
      pipe.connection.close();
      this.pipes.splice(this.pipes.indexOf(pipe), 1);
    }
    if (socket.active && !socket.connected && now >= this.retryAt) this.connect(now);
    if (!socket.connected) return;

    const { up, connection } = socket.pipe;
    if (now < this.stalledUntil.up) return this.tally("delayed requests", up.length);
    const fresh = up.splice(0);
    if (now < this.repeating.until)
      this.repeats.push(...fresh.map((frame) => ({ frame, at: now + this.repeating.after })));
    const due = this.repeats.filter(({ at }) => now >= at);
    this.repeats = this.repeats.filter(({ at }) => now < at);
    if (due.length > 0) this.tally("repeated requests");
    for (const frame of [...fresh, ...due.map((each) => each.frame)]) connection.receive(frame);
  }

  /** What the server has sent in this tick leaves its process, as one message. */
  flush() {
    for (const { waiting, down } of this.pipes) if (waiting.length > 0) down.push(bundle(waiting.splice(0)));
  }

  /** Returns the messages that arrived. */
  carryDown(now) {
    const { socket } = this;
    if (!socket.connected) return [];
    if (now < this.stalledUntil.down) {
      this.tally("delayed frames", socket.pipe.down.length);
      return [];
    }
    const messages = socket.pipe.down.splice(0);
    for (const message of messages) socket.events.emit(FRAME_EVENT, message);
    return messages;
  }

  get isCaughtUp() {
    return this.socket.connected && this.socket.pipe.down.length === 0;
  }
}
