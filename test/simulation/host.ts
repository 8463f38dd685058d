// The server's process: the real authority on a real store, whose writes can be made to fail, and which can be killed.
import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { Access } from "../../server/access/access.ts";
import { Credentials } from "../../server/access/credentials.ts";
import { Authority } from "../../server/host/authority.ts";
import { systemClock } from "../../server/node/clock.ts";
import { Store } from "../../server/node/store/store.ts";
import { StoredWorlds } from "../../server/node/worlds.ts";

const FAILS = {
  "every write": () => true,
  "the game's log": (log) => log === "logs",
  "the vault's log": (log) => log === "vaults",
  "the neighbour": (_, world) => world === "neighbour",
  "the shared sync": (log) => log === "sync",
};

const CALLER = { address: "simulated", origin: undefined, isOwnPage: false };
const NONE_REVOKED = { has: () => false, readNew: () => [] };

/** Lets promises settle. */
export const nextTurn = () => new Promise(setImmediate);

export class Host {
  /** Null while the process is down. */
  worlds = null;
  /** Those that this process has opened, by world. */
  opened = new Map();
  credentials = new Credentials(new Map(), NONE_REVOKED, systemClock);
  secrets = new Map();
  /** Writes that have yet to answer, if the store is one that answers later. */
  writes = [];
  /** The authority catches its own bugs. */
  fault = null;
  failing: string[] = [];
  /** The process is dead, though its tick has yet to return. */
  isDying = false;
  /** While several writes are one commit. */
  uncommitted = null;
  /** While the data folder is deleted: a copy of it from that moment, which is all that the host can put back. */
  copy = null;

  /** `watcher` is told of each world that is opened, each entry that is offered to a log, and each that is durable. */
  constructor(folder, watcher, tally, answersLater) {
    Object.assign(this, { folder, store: Store.open(folder), watcher, tally, answersLater });
    const overrides = { log: (name, world) => this.log(name, world), together: (append) => this.together(append) };
    this.faultyStore = new Proxy(overrides, {
      get: (_, key) => {
        const { store } = this;
        return overrides[key] ?? (typeof store[key] === "function" ? store[key].bind(store) : store[key]);
      },
    });
  }

  causeOfFailure(log, world = "") {
    return this.failing.find((fault) => FAILS[fault](log, world));
  }

  checkDisk(log, world?) {
    if (this.isDying && log === "logs") throw new Error("killed");
    const fault = this.causeOfFailure(log, world);
    if (fault === undefined) return;
    this.tally(`failure of ${fault}`);
    throw new Error("no space left on device");
  }

  log(name, world) {
    const log = this.store.log(name, world);
    const write = (entry) => {
      this.checkDisk(name, world);
      log.append(entry);
      const note = () => this.watcher.committed(name, world, entry);
      if (this.uncommitted) this.uncommitted.push(note);
      else note();
    };
    const append = (entry) => {
      this.watcher.offered(name, world, entry);
      return this.answersLater
        ? new Promise((begin) => this.writes.push(begin)).then(() => write(entry))
        : write(entry);
    };
    return Object.create(log, { append: { value: append } });
  }

  together(append) {
    const notes = (this.uncommitted = []);
    try {
      this.store.together(() => {
        append();
        this.checkDisk("sync");
      });
    } finally {
      this.uncommitted = null;
    }
    if (notes.length > 1) this.tally("commits shared by worlds");
    for (const note of notes) note();
  }

  deleteFolder() {
    if (this.worlds === null || this.copy !== null) return;
    cpSync(this.folder, (this.copy = `${this.folder}-copy`), { recursive: true });
    rmSync(this.folder, { recursive: true });
    // As the next upload or checkpoint would. Without a folder, the check for free space fails by itself.
    mkdirSync(this.folder);
  }

  async putFolderBack() {
    await this.store.close();
    rmSync(this.folder, { recursive: true, force: true });
    renameSync(this.copy, this.folder);
    [this.store, this.copy] = [Store.open(this.folder), null];
  }

  async start() {
    if (this.copy !== null) await this.putFolderBack();
    const onFreeze = (cause) => cause?.includes("deleted") && this.tally("freezes for a deleted folder");
    const worlds = (this.worlds = new StoredWorlds(this.faultyStore, onFreeze));
    if (this.answersLater) worlds.together = undefined;
    const logger = {
      event: (_, { reason } = {}) => reason === "rubbish" && (this.fault ??= new Error("a client sent rubbish")),
      noise() {},
      fault: (_, error) => (this.fault ??= error),
    };
    this.credentials.removeAllListeners();
    this.authority = new Authority(new Access(this.credentials, null), worlds, systemClock, logger);
    this.authority.scheduler.on("loaded", (world, live) => {
      this.opened.set(world, live);
      this.watcher.opened(world, live);
    });
  }

  credentialFor(world, principal) {
    const holder = `${world} ${principal.player}`;
    if (!this.secrets.has(holder)) this.secrets.set(holder, this.credentials.issue({ world, principal }));
    return this.secrets.get(holder);
  }

  admit(admission) {
    return this.worlds && this.authority.sessions.admit(admission, CALLER);
  }

  /** A tick, or as much of one as comes before a crash. */
  async tick(crashPoint?) {
    this.isDying = crashPoint === "before the commit";
    if (this.writes.length > 0) this.tally("ticks that waited for a write");
    if (crashPoint !== "before the tick") this.authority.tick();
    await this.finishWrites();
    this.isDying = false;
  }

  async finishWrites() {
    do {
      for (const begin of this.writes.splice(0)) begin();
      await nextTurn();
    } while (this.writes.length > 0);
  }

  kill() {
    this.worlds = null;
    this.opened.clear();
  }
}
