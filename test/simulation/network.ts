// Both ends of a transport, in memory. As over TCP, a connection keeps its order, and loses packets only by ending.

const RETRY_TICKS = 5;

const isRequest = (packets) => packets.at(-1).kind === "frame";

/** The way between one tab and the authority, with whatever ails it. Faults go by the clock, so twins meet the same. */
export class Line {
  /** The page's end. Its `pipe` is the connection that it believes in. */
  page;
  /** Connections that the authority believes in, of which the page may have given up all but one. */
  pipes = [];
  stalledUntil = { up: 0, down: 0 };
  repeating = { until: 0, after: 0 };
  repeats = [];
  cutting = null;
  retryAt = 0;

  /**
   * `admit` resolves as `Sessions.admit` does, or to null if no authority is there. A keeper is sent different things
   * in each twin, so their marks come back at once, lest their commands be held up in only one.
   */
  constructor(admit, tally, { answersMarksAtOnce }) {
    Object.assign(this, { admit, tally, answersMarksAtOnce });
  }

  /** What a client is given in place of a socket. */
  open = (listener) => {
    for (const pipe of this.pipes) pipe.endsAt ??= 0;
    this.repeats = [];
    const page = (this.page = { listener, isTrying: true, pipe: null });
    const parts = [];
    return {
      // A request's parts travel together, so that it can be repeated whole.
      send(packet) {
        if (packet.kind === "part") parts.push(packet);
        else page.pipe.up.push(packet.kind === "frame" ? [...parts.splice(0), packet] : [packet]);
      },
      reopen: () => void (page.isTrying = true),
      close: () => void Object.assign(page, { isTrying: false, pipe: null }),
    };
  };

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
    const { page } = this;
    this.retryAt = Math.max(this.retryAt, retryAt);
    if (!page.pipe) return;
    if (page.pipe.up.some(isRequest)) this.tally("lost requests");
    if (page.pipe.down.length > 0) this.tally("lost frames");
    page.pipe = null;
    page.listener.onLost();
  }

  async connect(now) {
    const { page } = this;
    this.retryAt = now + RETRY_TICKS;
    const join = await this.admit(page.listener.admission());
    if (typeof join !== "function") {
      page.isTrying = join === null;
      return page.listener.onLost(join ?? undefined);
    }
    const pipe: any = { up: [], down: [], waiting: [], arriving: [], endsAt: null };
    pipe.receiver = join({
      send: (packet) => pipe.waiting.push(packet),
      close: () => (pipe.isClosed = true),
    });
    this.pipes.push((page.pipe = pipe));
    page.listener.onOpen();
  }

  async carryUp(now) {
    const { page, cutting } = this;
    if (cutting && now >= cutting.at) {
      const { pipe } = page;
      this.cutting = null;
      this.lose(now + cutting.awayFor);
      if (pipe) Object.assign(pipe, { endsAt: now + cutting.lingers, up: cutting.deliversLate ? pipe.up : [] });
    }
    for (const pipe of this.pipes.filter(({ endsAt, isClosed }) => isClosed || (endsAt !== null && now >= endsAt))) {
      if (pipe === page.pipe) this.lose(now);
      if (pipe.up.some(isRequest) && page.pipe) this.tally("requests overtaken by their retry");
      for (const packet of pipe.up.flat()) pipe.receiver.receive(packet);
      pipe.receiver.onClosed();
      this.pipes.splice(this.pipes.indexOf(pipe), 1);
    }
    if (page.isTrying && !page.pipe && now >= this.retryAt) await this.connect(now);
    if (!page.pipe) return;

    const { up, receiver } = page.pipe;
    if (now < this.stalledUntil.up) return this.tally("delayed requests", up.filter(isRequest).length);
    const fresh = up.splice(0);
    if (now < this.repeating.until)
      this.repeats.push(...fresh.filter(isRequest).map((packets) => ({ packets, at: now + this.repeating.after })));
    const due = this.repeats.filter(({ at }) => now >= at);
    this.repeats = this.repeats.filter(({ at }) => now < at);
    if (due.length > 0) this.tally("repeated requests");
    for (const packet of [...fresh, ...due.map(({ packets }) => packets)].flat()) receiver.receive(packet);
  }

  /** What the authority has sent leaves its process. */
  flush() {
    for (const { waiting, down, receiver } of this.pipes) {
      for (let packet; (packet = waiting.shift());) {
        const isAnswered = this.answersMarksAtOnce && packet.mark;
        down.push(isAnswered ? { ...packet, mark: undefined } : packet);
        if (isAnswered) receiver.receive({ kind: "taken", mark: packet.mark });
      }
    }
  }

  /** Returns the messages that arrived. */
  carryDown(now) {
    const { pipe, listener } = this.page;
    if (!pipe) return [];
    if (now < this.stalledUntil.down) {
      this.tally("delayed frames", pipe.down.length);
      return [];
    }
    return pipe.down.splice(0).flatMap((packet) => {
      listener.onPacket(packet);
      if (packet.bytes) pipe.arriving.push(packet.bytes);
      return packet.kind === "frame" ? [Buffer.concat(pipe.arriving.splice(0))] : [];
    });
  }

  /** Its feed waits while it has a mark outstanding, so then it may lack what has not even been sent. */
  get isCaughtUp() {
    const { pipe } = this.page;
    return pipe !== null && pipe.down.length === 0 && !pipe.receiver.outbox.isBehind;
  }
}
