// An evening is plain data: twin worlds, and a list of what is done to them and of what goes wrong, each at its tick.
import fc from "fast-check";
import { cellarPoint, hallPoint, integer, pick, some, step, twins } from "../twins/worlds.ts";
import { GONE } from "./foundry.ts";

/** The twins' own steps fall within this. */
const ACT_TICKS = 72;

const TABS = ["keeper", "second keeper", "hidden keeper", "p1", "p1 in the annex", "p2", "p3"];

export const DUTY_TABS = ["duty tab", "second duty tab"];
export const COPY_TAB = "copy tab";

const oneOf = (...values) => fc.constantFrom(...values);
const anyTab = oneOf("keeper", "p1", COPY_TAB, ...TABS);
const keeper = oneOf("keeper", "second keeper");
const editIn = (point) => ({
  what: oneOf("wall", "wall", "lamp", "token"),
  which: pick,
  from: point,
  to: point,
});

/** What the twins do not do, since they have no vault and one watcher. */
const visibleStep = fc.oneof(
  step("edit", { keeper, ...editIn(hallPoint) }),
  step("edit-and-delete", { keeper, ...editIn(hallPoint) }),
  step("protect"),
  step("release", { scene: oneOf("annex", "house") }),
  step("cross"),
  step("party", { party: oneOf("p1", "p3"), pooling: oneOf("senses", "map") }),
  step("share-map"),
  step("companion-walk", { to: hallPoint }),
  step("try-door", { open: fc.boolean() }),
  step("hurry", { isKeeperToo: oneOf(false, false, false, true) }),
);

const hiddenStep = step("hidden-edit", editIn(cellarPoint));

export const CRASH_POINTS = ["before the tick", "before the commit", "before disclosure", "during disclosure"];
export const DISK_FAULTS = ["every write", "the game's log", "the vault's log", "the neighbour", "the shared sync"];

const faultsOfLine = (tab) => [
  step("delay", { tab, way: oneOf("up", "down"), ticks: integer(1, 25) }),
  step("repeat", { tab, ticks: integer(1, 30), after: integer(0, 30) }),
  step("cut", {
    tab,
    /** Until the browser notices, one way or both are dead. */
    dead: oneOf(["down"], ["down"], ["up"], ["up", "down"]),
    ticks: integer(0, 15),
    awayFor: integer(1, 20),
    /** The server notices this much later, and may first be handed what was on its way. */
    lingers: integer(0, 40),
    deliversLate: fc.boolean(),
  }),
  step("reload", { tab }),
];

const faultsOfHost = [
  step("checkpoint", {}),
  step("bad-gateway", { call: oneOf("upload", "download", "list", "note"), ticks: integer(1, 120) }),
  step("disk", { failing: oneOf(...DISK_FAULTS), ticks: integer(1, 30) }),
  step("crash", {
    point: oneOf(...CRASH_POINTS),
    downFor: integer(1, 10),
    reached: fc.subarray([...TABS, ...DUTY_TABS, COPY_TAB]),
  }),
  step("delete-folder", { ticks: integer(1, 30), downFor: integer(1, 10) }),
];

const fault = fc.oneof(...faultsOfLine(anyTab), ...faultsOfHost);

const shock = step("shock", { who: oneOf("ada", "ada", "npc", GONE), times: integer(1, 3) });
const dutyTab = oneOf(...DUTY_TABS);
const faultOfDuty = fc.oneof(
  { arbitrary: step("drop-foundry", { tab: dutyTab, awayFor: integer(1, 30) }), weight: 4 },
  ...faultsOfLine(dutyTab),
  fc.oneof(...faultsOfHost),
);

const act = fc.record({
  twins,
  visible: some(visibleStep, 10, 4),
  hidden: fc.tuple(some(hiddenStep, 3), some(hiddenStep, 3)),
  // Chance seldom has a fault meet a request, so each is aimed at a step, from just before it to just after.
  faults: some(fc.tuple(fault, fc.nat(), integer(-3, 3)), 10, 1),
  // A duty takes about eight ticks from its contest to its confirmation.
  shocks: some(fc.tuple(shock, some(fc.tuple(faultOfDuty, integer(0, 12)), 3, 1)), 3, 1),
});

function entriesOf({ twins: [hall, ...cellars], visible, hidden, faults, shocks }, index) {
  const steps = [...hall.steps, ...visible];
  return [
    ...faults.map(([each, aim, offset]) => ({ ...each, tick: Math.max(0, steps[aim % steps.length].tick + offset) })),
    ...cellars.flatMap((cellar, twin) => [...cellar.steps, ...hidden[twin]].map((each) => ({ ...each, twin }))),
    ...steps,
    ...shocks.flatMap(([each, aimed]) => [each, ...aimed.map(([one, after]) => ({ ...one, tick: each.tick + after }))]),
  ].map((entry) => ({ ...entry, tick: entry.tick + index * ACT_TICKS }));
}

export function eveningOf(seed, acts) {
  const [all] = fc.sample(some(act, acts, acts), { seed, numRuns: 1, unbiased: true });
  const [hall, ...cellars] = all[0].twins;
  return {
    seed,
    /** As a browser's does. */
    storeAnswersLater: seed % 2 === 0,
    hall: { ...hall, isMirrored: false },
    cellars,
    entries: all.flatMap(entriesOf).sort((one, other) => one.tick - other.tick),
  };
}

const SHRINKING_RUNS_MAX = 100;

/** Drops runs of entries, ever shorter, for as long as the same checker still fails. */
export async function shrink(evening, firstFailure, failureOf) {
  let [failure, runs] = [firstFailure, 0];
  let entries = evening.entries.filter(({ tick }) => tick <= failure.tick);
  for (let size = entries.length >> 1; size > 0; size >>= 1) {
    for (let end = entries.length; end > 0 && runs++ < SHRINKING_RUNS_MAX; end -= size) {
      const fewer = entries.toSpliced(Math.max(0, end - size), Math.min(size, end));
      const other = await failureOf({ ...evening, entries: fewer });
      if (other !== null && other.checker === failure.checker) [entries, failure] = [fewer, other];
    }
  }
  return { entries, failure };
}
