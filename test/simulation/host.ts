// The server's process: the real Worlds on a real store, whose writes can be made to fail, and which can be killed.
import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { Worlds } from "../../server/node/worlds.ts";
import { Store } from "../../server/node/store/store.ts";

const FAILS = {
  "every write": () => true,
  "the room's log": (log) => log === "logs",
  "the vault's log": (log) => log === "vaults",
  "the neighbour": (_, world) => world === "neighbour",
  "the shared sync": (log) => log === "sync",
};

export class Host {
  /** Null while the process is down. */
  worlds = null;
  /** Those that this process has opened, by world. */
  rooms = new Map();
  failing: string[] = [];
  /** The process is dead, though its tick has yet to return. */
  isDying = false;
  /** While several writes are one commit. */
  uncommitted = null;
  /** While the data folder is deleted: a copy of it from that moment, which is all that the host can put back. */
  copy = null;

  /** `watcher` is told of each entry that is offered to a log, and of each that has become durable. */
  constructor(folder, watcher, tally) {
    Object.assign(this, { folder, store: Store.open(folder), watcher, tally });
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
    const append = (entry) => {
      this.watcher.offered(name, world, entry);
      this.checkDisk(name, world);
      log.append(entry);
      const note = () => this.watcher.committed(name, world, entry);
      if (this.uncommitted) this.uncommitted.push(note);
      else note();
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
    // Nobody signs in, so there are no credentials and no vouching.
    this.worlds = new Worlds(this.faultyStore, null, null, onFreeze);
  }

  open(world) {
    if (!this.rooms.has(world)) this.rooms.set(world, this.worlds.open(world));
    return this.rooms.get(world);
  }

  /** A tick, or as much of one as comes before a crash. */
  tick(crashPoint?) {
    this.isDying = crashPoint === "before the commit";
    if (crashPoint !== "before the tick") this.worlds.tick();
    this.isDying = false;
  }

  kill() {
    this.worlds = null;
    this.rooms.clear();
  }
}
