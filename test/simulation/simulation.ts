// Plays an evening in two twin worlds and a neighbour, which share a process, a store and a clock.
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";
import { bundle, unbundle } from "../../schemas/wire/bundles.ts";
import { encode } from "../../schemas/wire/codec.ts";
import * as ticks from "../../server/game/tick.ts";
import * as dice from "../../server/host/world/dice.ts";
import { isBehind } from "../../server/host/world/follow-vault.ts";
import { FileHost, PLACES } from "../support/browser/file-host.ts";
import { halvesOf } from "../twins/worlds.ts";
import {
  checkDeltas,
  checkDuties,
  checkKept,
  checkRecovery,
  checkReload,
  checkReplay,
  checkTwins,
  documentsIn,
  holdingsOf,
  Ledger,
  textOf,
  Violation,
} from "./checkers.ts";
import { COPY_TAB, DUTY_TABS } from "./evenings.ts";
import { Foundry } from "./foundry.ts";
import { Host, nextTurn } from "./host.ts";
import { stepsFor } from "./steps.ts";
import { CopyTab, DutyTab, KeeperTab, PlayerTab } from "./tabs.ts";

const OPENING_TICKS = 4;
/** From the end of the last fault. The longest walk is well within it. */
const SETTLING_TICKS_MAX = 30 * TICKS_PER_SECOND;
/** Those that see only what the twins have in common. */
const WATCHERS = ["p1", "p1 in the annex", "p3"];

class SimulatedWorld {
  tabs = {};
  foundry = new Foundry();
  /** Also while the server is down, for steps that need a true id. */
  lastOpened;

  constructor(simulation, id) {
    Object.assign(this, { simulation, tally: simulation.tally, id });
    this.ledger = new Ledger(this.tally);
    // The first seed has the hardest host, which gives each upload a new address.
    this.fileHost = new FileHost(PLACES.at(-simulation.evening.seed % PLACES.length));
    this.dice = dice.seededDice(`${simulation.evening.seed}`);
  }

  get live() {
    return this.simulation.host.opened.get(this.id);
  }

  later(delay, action) {
    this.simulation.later(delay, action);
  }

  add(tab) {
    this.tabs[tab.name] = tab;
    this.simulation.load(tab);
  }

  /** The ledger is shown each frame, between the session and the world. */
  watch(live) {
    const { ledger, id } = this;
    const { host } = this.simulation;
    if (host.worlds.checkpointsOf(id).nearest().length > 0) this.tally("start from a checkpoint");
    checkReplay((this.lastOpened = live), host.store, id);
    const connect = live.connect.bind(live);
    live.connect = (principal, stage, send, session) => {
      const noted = (frame) => [ledger.sent(principal, frame), send(frame)];
      const { receive, close } = connect(principal, stage, noted, session);
      return { receive: (frame) => [ledger.receive(principal, frame), receive(frame)], close };
    };
  }
}

class Simulation {
  now = 0;
  /** Faults last until then. */
  troubledUntil = 0;
  agenda = new Map();
  diskFaults = [];
  hostFailsUntil = 0;
  crash = null;
  startsAt = 0;
  pagesLoaded = new Map();
  fingerprint = createHash("sha256");

  constructor(evening, folder, tally) {
    Object.assign(this, { evening, tally });
    this.twins = evening.cellars.map((_, twin) => new SimulatedWorld(this, `twin${twin}`));
    this.neighbour = new SimulatedWorld(this, "neighbour");
    this.worlds = [this.twins[0], this.neighbour, this.twins[1]];
    const worldOf = (id) => this.worlds.find((world) => world.id === id);
    const watcher = {
      opened: (id, live) => worldOf(id).watch(live),
      offered: (log, id, entry) => worldOf(id).ledger.offered(log, entry),
      committed: (log, id, entry) => {
        this.fingerprint.update(textOf(entry));
        worldOf(id).ledger.committed(log, entry);
      },
    };
    this.host = new Host(folder, watcher, tally, evening.storeAnswersLater);
  }

  get tabs() {
    return this.worlds.flatMap(({ tabs }) => Object.values(tabs));
  }

  later(delay, action) {
    this.agenda.set(this.now + delay, [...(this.agenda.get(this.now + delay) ?? []), action]);
  }

  /** A page draws its first request id at random. Here it follows from the seed, and is the same in both twins. */
  load(tab) {
    this.pagesLoaded.set(tab, (this.pagesLoaded.get(tab) ?? 0) + 1);
    const hash = createHash("sha256").update(`${this.evening.seed} ${tab.name} ${this.pagesLoaded.get(tab)}`);
    const random = vi
      .spyOn(crypto, "getRandomValues")
      .mockImplementation((ids) => ids.fill(hash.digest().readUInt32LE()));
    tab.load();
    random.mockRestore();
  }

  /** Each befalls both twins alike. */
  faults() {
    const each = (act) => (fault) => this.twins.forEach(({ tabs }) => act(tabs[fault.tab], fault));
    const cut = each(({ line }, fault) => line.cut(fault, this.now));
    const crash = (fault) => (this.crash = fault);
    return {
      delay: each(({ line }, fault) => line.delay(fault, this.now)),
      repeat: each(({ line }, fault) => line.repeat(fault, this.now)),
      cut,
      reload: each((tab) => this.load(tab)),
      "drop-foundry": each((tab, { awayFor }) => tab.dropFoundry(this.now + awayFor)),
      // The host notices, stops the server, and puts the folder back.
      "delete-folder": ({ ticks: lasts, downFor }) => {
        this.host.deleteFolder();
        this.later(lasts, () => crash({ point: "before the tick", downFor }));
      },
      "bad-gateway": ({ call, ticks: lasts }) => {
        this.hostFailsUntil = this.now + lasts;
        for (const { fileHost } of this.twins)
          fileHost.fails = (each) => {
            const fails = each === call && this.now < this.hostFailsUntil;
            if (fails) this.tally("failed calls to Foundry's host");
            return fails;
          };
      },
      disk: ({ failing, ticks: lasts }) => this.diskFaults.push({ failing, until: this.now + lasts }),
      crash,
      checkpoint: () => this.worlds.forEach(({ id }) => this.host.worlds?.checkpointsOf(id).catchUp(1)),
      // These two are the twins' own.
      reconnect: () => cut({ tab: "p1", dead: [], ticks: 0, awayFor: 0, lingers: 0 }),
      restart: () => crash({ point: "before the tick", downFor: 1 }),
    };
  }

  /** The keeper may then be offered an undo in one twin that they are not in the other. */
  holdsMixedAct({ lastOpened }) {
    return lastOpened.world.knowledge.acts.some((act) => new Set(halvesOf(act, this.evening.hall)).size > 1);
  }

  perform(entry) {
    const { kind, twin, ticks: lasts = 0, after = 0, awayFor = 0, lingers = 0, downFor = 0 } = entry;
    const fault = this.faults()[kind];
    this.tally(`step ${kind}`);
    this.troubledUntil = Math.max(this.troubledUntil, this.now + lasts + after + Math.max(awayFor, lingers, downFor));
    if (fault) return fault(entry);
    if (kind === "undo" && this.twins.some((world) => this.holdsMixedAct(world))) return;
    for (const { steps } of twin === undefined ? this.twins : [this.twins[twin]]) steps[kind](entry);
  }

  /**
   * A world freezes at its first write to a failing disk, so a freeze does tell that something was written, seen or not.
   * To show that it tells no more, the twins are made to write at the same moment.
   */
  writeInBoth() {
    for (const world of this.twins) {
      const isFailing = this.host.copy !== null || this.host.causeOfFailure("logs", world.id);
      if (!world.live || world.live.isFrozen || !isFailing) continue;
      const connection = world.live.connect({ role: "keeper" }, undefined, () => {});
      connection.receive(encode("KeeperRequest", { id: this.now, command: { kind: "SetActors", actors: [] } }));
      connection.close();
    }
  }

  async serve() {
    const { host, crash, now } = this;
    this.writeInBoth();
    await host.tick(crash?.point);
    const reached = (tab) => !crash || (crash.point === "during disclosure" && crash.reached.includes(tab.name));
    for (const tab of this.tabs) if (reached(tab)) tab.line.flush();
    await host.finishWrites();
    if (!crash) return;

    this.tally(`restart ${crash.point}`);
    for (const { live, ledger, id } of this.worlds.filter((world) => world.live)) {
      if (ledger.undurable) this.tally("restart with a tick unwritten");
      else checkReplay(live, host.store, id);
      if (isBehind(live.world.truth, live.vault.state) || ledger.undurable?.happened.some(isCatchUp))
        this.tally("restart between the vault's commit and the game's");
      ledger.forgetProcess();
    }
    host.kill();
    this.startsAt = now + crash.downFor;
  }

  async tick() {
    const { host, now, tabs } = this;
    if (host.worlds === null && now >= this.startsAt) {
      await host.start();
      for (const { ledger, id } of this.worlds) checkKept(ledger, host.store, id);
    }
    for (const action of this.agenda.get(now) ?? []) action();
    this.agenda.delete(now);
    for (const { transfers } of this.twins) void transfers.proceed(now);
    host.failing = this.diskFaults.filter(({ until }) => now < until).map(({ failing }) => failing);

    for (const { socket } of tabs) socket?.carry(now);
    for (const { line } of tabs) await line.carryUp(now);
    if (host.worlds !== null) await this.serve();
    this.crash = null;
    for (const tab of tabs) {
      const messages = tab.line.carryDown(now);
      // A store that answers later lets a hidden write part one message from the next. That is timing, and no frame's.
      tab.arrived = host.answersLater ? [bundle(messages.flatMap(unbundle))] : messages;
      for (const bytes of tab.arrived) this.fingerprint.update(`${now} ${tab.name}`).update(bytes);
      if (host.worlds === null) tab.line.reset(now);
    }
    await nextTurn();
    this.check();
    if (now % TICKS_PER_SECOND === 0) await this.checkCopies();
    this.now++;
    vi.advanceTimersByTime(1000 / TICKS_PER_SECOND);
  }

  check() {
    if (this.host.fault) throw this.host.fault;
    for (const { ledger } of this.worlds) if (ledger.violation) throw ledger.violation;
    for (const { ledger, foundry } of this.twins) checkDuties(ledger, foundry);
    if (this.now < OPENING_TICKS) return;
    for (const name of WATCHERS) checkTwins(...this.twins.map(({ tabs }) => tabs[name]));
    if (this.now % TICKS_PER_SECOND !== 0) return;
    for (const tab of this.tabs) {
      const { live } = tab.world;
      if (tab instanceof PlayerTab && tab.line.isCaughtUp && !live.isFrozen) checkDeltas(tab, live.world);
    }
  }

  /** The data folder might be lost at any moment. */
  async checkCopies() {
    for (const tab of this.tabs.filter((each) => each instanceof CopyTab)) {
      const snapshot = tab.shelf.snapshotOf("house");
      const isSaidToBeSafe = tab.phaseOf("house") === "protected" && snapshot && !tab.copies.due.has("house");
      if (isSaidToBeSafe && this.now >= this.hostFailsUntil) await checkRecovery(tab, "house", snapshot.documents);
    }
  }

  async run(count) {
    for (let tick = 0; tick < count; tick++) await this.tick();
  }

  /** What has yet to come to rest. */
  unrest() {
    const ofWorld = ({ isFrozen, world: { truth }, vault }) => [
      isFrozen && "a world is frozen",
      isBehind(truth, vault.state) && "a world is behind its vault",
      [...truth.stages.values()].some(({ leaving }) => leaving.size > 0) && "a token is between scenes",
      !truth.paused && [...truth.stages.values()].some(({ walks }) => walks.size > 0) && "a token is walking",
    ];
    return [
      ...this.worlds.flatMap(({ live }) => (live ? ofWorld(live) : "a world is closed")),
      ...this.twins.map(({ transfers }) => transfers.wanted.size > 0 && "a transfer is unfinished"),
      ...this.twins.map(({ ledger }) => ledger.duties.some(({ end }) => end === "open") && "a duty is open"),
      ...this.tabs.map(({ name, worker }) => worker?.hasUnapplied && `${name} has something to apply`),
      ...this.tabs.map(({ name, line }) => !line.isCaughtUp && `${name} is not connected`),
      ...this.tabs.map(({ name, unanswered }) => unanswered.size > 0 && `${name} has no answer`),
    ].filter(Boolean);
  }

  async play() {
    const { hall, cellars, entries } = this.evening;
    for (const world of this.worlds) world.add(new KeeperTab(world, "keeper"));
    this.twins.forEach((world, twin) => {
      for (const name of ["second keeper", "hidden keeper"]) world.add(new KeeperTab(world, name));
      for (const name of DUTY_TABS) world.add(new DutyTab(world, name));
      world.add(new CopyTab(world, COPY_TAB));
      for (const player of ["p1", "p2", "p3"]) world.tabs[player] = new PlayerTab(world, player, player, "house");
      world.tabs["p1 in the annex"] = new PlayerTab(world, "p1 in the annex", "p1", "annex");
      for (const tab of Object.values(world.tabs).filter((each) => each instanceof PlayerTab)) {
        this.load(tab);
        // Once they are on the roster.
        tab.line.retryAt = OPENING_TICKS - 1;
      }
      Object.assign(world, stepsFor(world, hall, cellars[twin]));
      for (const command of world.opening) void world.tabs.keeper.send(command);
    });
    const lastTick = OPENING_TICKS + (entries.at(-1)?.tick ?? 0);
    for (const entry of entries) this.later(OPENING_TICKS + entry.tick, () => this.perform(entry));
    for (let tick = 0; tick < lastTick; tick += 3)
      this.later(tick, () => this.neighbour.tabs.keeper.send({ kind: "SetPaused", paused: tick % 2 === 0 }));

    while (this.agenda.size > 0 || this.now <= this.troubledUntil) await this.tick();
    for (const limit = this.now + SETTLING_TICKS_MAX; this.unrest().length > 0; await this.tick())
      if (this.now === limit) throw new Violation("settles", `Still, ${[...new Set(this.unrest())].join(", ")}.`);
    // Steady leaks are stated on the slot, and a change that finds no live waits for the next.
    await this.run(2 * TICKS_PER_SECOND);
    for (const { live, tabs } of this.twins) {
      // In place of its pause, which grows to a minute after failures.
      await tabs[COPY_TAB].copies.refresh();
      for (const stage of live.world.truth.stages.keys())
        await checkRecovery(tabs[COPY_TAB], stage, documentsIn(live, stage));
    }
    const held = this.tabs.map(holdingsOf);
    for (const tab of this.tabs) this.load(tab);
    await this.run(TICKS_PER_SECOND + 5);
    this.tabs.forEach((tab, index) => checkReload(tab, held[index]));
    for (const { live, id } of this.worlds) checkReplay(live, this.host.store, id);
    for (const kind of Object.keys({ ...this.twins[0].steps, ...this.faults() })) this.tally(`step ${kind}`, 0);
  }
}

const isCatchUp = ({ kind }) => kind === "StageCaughtUp";

/** Returns a digest of every write and every message, or throws. `tally` is called with each thing that occurs, and with 0 for each kind of entry that could. */
export async function simulate(evening, tally = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), "keyhole-simulation-"));
  vi.useFakeTimers({ now: 0, toFake: ["Date", "performance", "setTimeout", "clearTimeout"] });
  const simulation = new Simulation(evening, join(folder, "data"), tally);
  const { runTick } = ticks;
  const spy = vi.spyOn(ticks, "runTick").mockImplementation((state, input) => {
    const world = simulation.worlds.find(({ live }) => live?.world === state);
    const result = runTick(state, { ...input, dice: world.dice });
    world.ledger.decided(result.record);
    return result;
  });
  try {
    await simulation.play();
    return simulation.fingerprint.digest("hex");
  } catch (error) {
    error.tick = simulation.now - OPENING_TICKS;
    error.message = `At tick ${error.tick}: ${error.message}`;
    throw error;
  } finally {
    spy.mockRestore();
    vi.useRealTimers();
    await simulation.host.store.close();
    rmSync(folder, { recursive: true });
  }
}
