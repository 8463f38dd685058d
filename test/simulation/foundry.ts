// Foundry's database, as far as duties touch it. A sheet is a list of the duties that it has had, which is read and
// written back whole as hit points are. So a duty that is done twice or is overwritten shows.

/** Each way. */
const LATENCY_TICKS = 2;

/** The figure whose actor has been deleted. */
export const GONE = "gone";

export class Foundry {
  /** By figure, or by a message's id. */
  documents = new Map();
  sockets = new Set();

  store(key, document, author) {
    this.documents.set(key, document);
    for (const socket of this.sockets) socket.hear(key, document, socket === author);
  }

  timesDone(duty) {
    return [...this.documents.values()].flatMap(({ had }) => had).filter((id) => id === duty).length;
  }
}

/** One page's socket and its copies. After a drop it is sent nothing of what it missed. */
export class FoundrySocket {
  now = 0;
  up = [];
  down = [];
  backAt = null;
  /** Rejects the request that is waiting for its answer. */
  fail = null;

  constructor(foundry, tally) {
    Object.assign(this, { foundry, tally, copies: new Map(foundry.documents) });
    foundry.sockets.add(this);
  }

  get isConnected() {
    return this.foundry.sockets.has(this);
  }

  hear(key, document, isOwn) {
    this.down.push({ at: this.now + LATENCY_TICKS, isOwnWrite: isOwn, act: () => this.copies.set(key, document) });
  }

  request(act, isWrite) {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      const answer = () => this.down.push({ at: this.now + LATENCY_TICKS, act: resolve });
      this.up.push({ at: this.now + LATENCY_TICKS, isWrite, act: () => [act(), answer()] });
    });
  }

  read(key) {
    return this.request(() => this.hear(key, this.foundry.documents.get(key), false), false);
  }

  write(key, document) {
    return this.request(() => this.foundry.store(key, document, this), true);
  }

  /** Without `backAt`, the page has gone. */
  drop(backAt = null) {
    const how = backAt === null ? "closed tab" : "drop";
    if (this.isConnected && this.up.some(({ isWrite }) => isWrite)) this.tally(`${how} before Foundry stored a write`);
    if (this.down.some(({ isOwnWrite }) => isOwnWrite)) this.tally(`${how} after Foundry stored a write`);
    this.foundry.sockets.delete(this);
    Object.assign(this, { up: [], down: [], backAt });
    if (backAt !== null) this.fail?.(new Error("the answer was lost"));
  }

  /** What is sent while it is down waits for the connection. */
  carry(now) {
    this.now = now;
    if (this.backAt !== null && now >= this.backAt) this.foundry.sockets.add(this);
    for (const way of this.isConnected ? [this.up, this.down] : []) while (way[0]?.at <= now) way.shift().act();
  }
}

/** What module/foundry/ does for a duty, on such documents. */
export function jobOn(socket, { id, task, figure, mark }) {
  const key = task === "post" ? mark : figure;
  return {
    reread: () => socket.read(key),
    isDone() {
      if (figure === GONE) throw new Error("the actor is gone");
      return socket.copies.get(key)?.mark === mark;
    },
    write: () => socket.write(key, { had: [...(socket.copies.get(key)?.had ?? []), id], mark }),
  };
}
