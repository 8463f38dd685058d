import { afterEach, describe, expect, test, vi } from "vitest";
import { Link } from "../../module/client/connection/link.ts";
import { DutyWorker } from "../../module/client/vault/duties.ts";
import * as files from "../../module/client/vault/files.ts";
import { Disclosed } from "../../module/client/view/disclosed.ts";
import * as commits from "../../server/basics/commits.ts";
import * as events from "../../server/game/truth/events.ts";
import { Recorder } from "../../server/game/world/world.ts";
import * as resuming from "../../server/host/world/first-tick.ts";
import { Receipts } from "../../server/host/world/receipts.ts";
import { Ticks } from "../../server/host/world/ticks.ts";
import * as presence from "../../server/node/store/presence.ts";
import { CHECKERS } from "./checkers.ts";
import { CRASH_POINTS, DISK_FAULTS, eveningOf, shrink } from "./evenings.ts";
import * as foundry from "./foundry.ts";
import { simulate } from "./simulation.ts";
import { oneOfEach, SCENES, stagedEvening } from "./staged.ts";

afterEach(() => vi.restoreAllMocks());

const FIRST_SEED = Number(process.env.KEYHOLE_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.KEYHOLE_EVENINGS ?? 1) }, (_, index) => FIRST_SEED + index);

const failureOf = (evening) =>
  simulate(evening).then(
    () => null,
    (error) => error,
  );

const headlineOf = ({ seed }, { message }) =>
  `Seed ${seed}. ${message}\nRepeat it: KEYHOLE_SEED=${seed} KEYHOLE_EVENINGS=1 npx vitest run test/simulation -t generated`;

async function explain(evening, failure) {
  const least = await shrink(evening, failure, failureOf);
  return [
    headlineOf(evening, failure),
    `These entries are enough. ${least.failure.message}`,
    ...least.entries.map((entry) => `  ${JSON.stringify(entry)}`),
  ].join("\n");
}

test.each(SEEDS)("the generated evening %i breaks no rule", { timeout: 3_600_000 }, async (seed) => {
  const evening = eveningOf(seed, seed % 10 === 0 ? 20 : 3);
  const failure = await failureOf(evening);
  if (failure === null) return;
  // At once, since shrinking takes a while.
  process.stderr.write(`${headlineOf(evening, failure)}\n`);
  throw new Error(await explain(evening, failure), { cause: failure });
});

/** Beside each kind of entry, which is required by being there. The capitals are events that reached a log. */
const MUST_OCCUR = [
  ["requests", "frames"].flatMap((what) => [`lost ${what}`, `delayed ${what}`]),
  ["repeated requests", "requests overtaken by their retry", "refusals as frozen", "refusals as too fast"],
  ["repeats of what the world has done", "dice in a write that was tried again", "commits shared by worlds"],
  DISK_FAULTS.map((fault) => `failure of ${fault}`),
  CRASH_POINTS.map((point) => `restart ${point}`),
  ["restart with a tick unwritten", "restart between the vault's commit and the game's"],
  ["skill", "trial", "melee", "firearm", "sanity"].map((manner) => `${manner} contests`),
  ["TokenStepped", "DoorSet", "TokenCarried", "TokenSent", "PartySet", "RevealSet", "MapForked"],
  ["SoundsHeard", "ListeningTold", "DefencesNarrowed", "LuckChosen", "ContestDeclassified"],
  ["PhaseSet released", "StageClosed"],
  ["RevealUndone", "undo through the vault", "start from a checkpoint"],
  ["drop", "closed tab"].flatMap((how) => ["before", "after"].map((when) => `${how} ${when} Foundry stored a write`)),
  ["DutyTaken", "DutyRefused", "claims of a duty that another tab holds", "freezes for a deleted folder"],
  ["failed calls to Foundry's host"],
].flat();

test("every kind of step and fault occurs, and breaks no rule", async () => {
  const counts = new Map(MUST_OCCUR.map((what) => [what, 0]));
  const tally = (what, count = 1) => counts.set(what, (counts.get(what) ?? 0) + count);
  for (const evening of [...Object.values(SCENES).map(stagedEvening), oneOfEach(FIRST_SEED)])
    await simulate(evening, tally);
  expect([...counts.keys()].filter((what) => counts.get(what) === 0)).toEqual([]);
});

test("no rule is broken on a store that answers later", async () => {
  const occurred = new Set();
  for (const entries of Object.values(SCENES))
    await simulate({ ...stagedEvening(entries), storeAnswersLater: true }, (what) => occurred.add(what));
  const wanted = ["ticks that waited for a write", "undo through the vault", "TokenSent", "refusals as frozen"];
  expect(wanted.filter((what) => !occurred.has(what))).toEqual([]);
});

test("a seed gives the same writes and messages, bit for bit", async () => {
  const digest = await simulate(eveningOf(FIRST_SEED, 1));
  expect(await simulate({ ...eveningOf(FIRST_SEED, 1), entries: [] })).not.toBe(digest);
  expect(await simulate(eveningOf(FIRST_SEED, 1))).toBe(digest);
});

/** `change` is given the original, bound, and then the arguments. */
function tamper(owner, name, change) {
  const original = owner[name];
  vi.spyOn(owner, name).mockImplementation(function (...args) {
    return change.call(this, original.bind(this), ...args);
  });
}

const forgetRequests = () =>
  tamper(events, "applyTruthEvent", (apply, truth, event) => event.kind === "RequestCarriedOut" || apply(truth, event));

const PLANTED = [
  {
    checker: "deltas",
    fault: "the client keeps walls that have gone",
    scene: "every way for a write to fail",
    plant: () =>
      tamper(Disclosed.prototype, "apply", (apply, message) =>
        apply(message.kind === "SceneryChange" ? { ...message, gone: [] } : message),
      ),
  },
  {
    checker: "replay",
    fault: "a door's swing is left out of the record",
    scene: "a walk across a restart",
    plant: () =>
      tamper(Recorder.prototype, "happen", function (happen, happenings) {
        happen(happenings);
        const swing = this.record.happened.findIndex(({ put }) => put?.length === 1 && put[0].door?.state === "open");
        if (swing >= 0) this.record.happened.splice(swing, 1);
      }),
  },
  {
    checker: "twins",
    fault: "a world resumes where its log ends",
    scene: "a walk across a restart",
    plant: () => tamper(resuming, "tickToResumeAt", (_, byTime, lastLogged) => (lastLogged ? lastLogged + 1 : byTime)),
  },
  {
    checker: "durable",
    fault: "a tick is disclosed and then written",
    scene: "lost answers",
    plant: () =>
      tamper(commits, "commitTogether", (_, ticks) => {
        for (const write of ticks.flatMap((tick) => [...tick])) write();
      }),
  },
  {
    checker: "durable",
    fault: "a tick does not wait for a store that answers later",
    scene: "lost answers",
    storeAnswersLater: true,
    plant: () =>
      tamper(Ticks.prototype, "play", (play) =>
        commits.withoutWrites(() => {
          for (const write of play()) void write();
        }),
      ),
  },
  { checker: "once", fault: "request ids are forgotten", scene: "lost answers", plant: forgetRequests },
  {
    checker: "answered",
    fault: "a frozen world refuses the repeat of a request that is waiting",
    scene: "a contest on a full disk",
    plant() {
      tamper(Receipts.prototype, "open", (open, asked) => open(asked) || true);
      tamper(Receipts.prototype, "loggedResultOf", () => undefined);
    },
  },
  {
    checker: "dice",
    fault: "a failed write is followed by a new roll",
    scene: "a contest on a full disk",
    plant: () =>
      tamper(Ticks.prototype, "setFrozen", (setFrozen, frozen) => {
        for (const { draws } of frozen?.record.happened ?? []) if (draws) draws[0].thrown.check.roll++;
        setFrozen(frozen);
      }),
  },
  {
    checker: "duties",
    fault: "a duty is confirmed before it is written",
    scene: "duties across closed tabs",
    plant: () =>
      tamper(DutyWorker.prototype, "apply", async (apply, duty, signal) => void apply(duty, signal).catch(() => {})),
  },
  {
    checker: "duties",
    fault: "a retry does not look for the mark",
    scene: "duties across closed tabs",
    plant: () => tamper(foundry, "jobOn", (jobOn, socket, duty) => jobOn(socket, { ...duty, mark: Symbol() })),
  },
  {
    checker: "duties",
    fault: "a tab trusts its copy of a sheet after a drop",
    scene: "a duty in a tab that missed the last one",
    plant: () =>
      tamper(DutyWorker.prototype, "noteFoundryDrop", function () {
        this.interrupt();
      }),
  },
  {
    checker: "kept",
    fault: "the store does not notice that its folder is gone",
    scene: "a deleted data folder",
    plant: () => tamper(presence, "presenceOf", () => () => {}),
  },
  {
    checker: "recovery",
    fault: "an upload is trusted where the host says that it is",
    scene: "a host that keeps uploads elsewhere",
    plant: () => tamper(files, "writeFile", (_, host, name, text) => host.upload(name, text).then(Boolean)),
  },
  {
    checker: "settles",
    fault: "the client drops an answer that comes on a later connection",
    scene: "a contest on a full disk",
    plant: () =>
      tamper(Link.prototype, "request", function (request, frameFor) {
        if (!this.isOpen) return request(frameFor);
        // Each connection has its own.
        const { arriving } = this;
        return new Promise(
          (settle) => void request(frameFor).then((reply) => arriving === this.arriving && settle(reply)),
        );
      }),
  },
];

describe("a planted fault", () => {
  test.each(PLANTED)(
    "is caught by the $checker checker when $fault",
    async ({ checker, scene, plant, storeAnswersLater }) => {
      plant();
      await expect(simulate({ ...stagedEvening(SCENES[scene]), storeAnswersLater })).rejects.toThrow(CHECKERS[checker]);
    },
  );

  test("is there for every checker", () => {
    expect(new Set(PLANTED.map(({ checker }) => checker))).toEqual(new Set(Object.keys(CHECKERS)));
  });

  test("is reported with its seed, a command, and the fewest entries", async () => {
    forgetRequests();
    const evening = stagedEvening(SCENES["lost answers"].slice(0, 3));
    const report = await explain(evening, await failureOf(evening));
    expect(report).toContain("KEYHOLE_SEED=1 KEYHOLE_EVENINGS=1");
    expect([...report.matchAll(/"kind":"(.*?)"/g)].map(([, kind]) => kind)).toEqual(["cut", "sound"]);
  });
});
