import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { CellBitmap } from "../../../../geometry/cells/cell-bitmap.ts";
import { CellSet } from "../../../../geometry/cells/cell-set.ts";
import { OccluderSet } from "../../../../geometry/walls/occluder-set.ts";
import { replay } from "../../../../server/game/world/world.ts";
import { LiveWorld } from "../../../../server/host/world/live-world.ts";
import { decodeCheckpoint, encodeCheckpoint } from "../../../../server/node/checkpoints/checkpoint-codec.ts";
import { Checkpoints } from "../../../../server/node/checkpoints/checkpoints.ts";
import { systemClock } from "../../../../server/node/clock.ts";
import { Store } from "../../../../server/node/store/store.ts";
import { Cursor } from "../../../../server/timeline/log-cursor.ts";
import { sceneOf, twoRooms } from "../../../support/play/scenes.ts";
import { ADA, GHOUL, Table, tableOf } from "../../../support/play/table.ts";
import { scratchFolder } from "../../../support/program.ts";
import { play, twins, withEarToDoor, withEveryBout } from "../../../twins/worlds.ts";

/** All that is in a world, with classes, order, and which objects are one. Only what geometry has cached is left out. */
function spelledOut(root) {
  const numbers = new Map();
  const spell = (value) => {
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : `${typeof value} ${value}`;
    if (value instanceof CellSet) return `cells ${value.keys.join()}`;
    if (numbers.has(value)) return `#${numbers.get(value)}`;
    numbers.set(value, numbers.size);
    if (value instanceof Uint8Array) return `bytes ${value.join()}`;
    if (value instanceof CellBitmap) return `territory ${spell(value.cells)}`;
    if (value instanceof OccluderSet) return `walls ${spell(value.all)} ${JSON.stringify(value.met)}`;
    const entries = value instanceof Map || value instanceof Set ? [...value.entries()] : Object.entries(value);
    return `${value.constructor.name}(${entries.map(([key, each]) => `${key}=${spell(each)}`).join()})`;
  };
  return spell(root);
}

const byCheckpoint = (records, length) =>
  replay(records.slice(length), decodeCheckpoint(encodeCheckpoint(replay(records.slice(0, length)))));

test("a checkpoint and the records after it give the world, and the frames, that replay gives", () => {
  const open = vi.spyOn(Table.prototype, "open");
  onTestFinished(() => open.mockRestore());
  const staged = [withEarToDoor, withEveryBout].map((stage) => [stage(fc.sample(twins, 1)[0]), 50, 1]);
  fc.assert(
    fc.property(twins, fc.integer({ min: 1, max: 79 }), fc.nat(3), ([hall, cellar], tick, behind) => {
      const restarted = { ...hall, steps: [...hall.steps, { kind: "restart", tick }] };
      open.mockReset();
      const byReplay = play(restarted, cellar);
      const { log } = open.mock.contexts[0];
      for (const length of [log.entries.length, log.entries.length >> 1])
        expect(spelledOut(byCheckpoint([...log.read()], length))).toBe(spelledOut(replay(log.read())));

      open.mockImplementation(function () {
        const replayed = byCheckpoint([...this.log.read()], Math.max(0, this.log.entries.length - behind));
        const { vaultLog, dice } = this;
        this.live = new LiveWorld({
          log: this.log,
          replayed,
          vaultLog,
          dice,
          clock: systemClock,
          firstTick: this.tick,
        });
        this.connectKeeper();
      });
      expect(play(restarted, cellar).map(({ hex }) => hex)).toEqual(byReplay.map(({ hex }) => hex));
    }),
    { numRuns: Number(process.env.KEYHOLE_TWINS ?? 2), examples: staged },
  );
});

test("a class that checkpoints do not know is refused, and not flattened", () => {
  expect(() => encodeCheckpoint({ room: [new URL("http://a")] })).toThrow("a world holds a URL");
});

function played(folder = scratchFolder(), x = 100) {
  const store = Store.open(folder);
  onTestFinished(() => store.close());
  const log = store.log("logs", "a");
  const [table, checkpoints] = [tableOf(sceneOf(twoRooms()), [ADA, GHOUL], { log }), new Checkpoints(store, "a")];
  const playOn = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      table.place("ghoul", x, 100 + table.tick);
      checkpoints.catchUp(1);
    }
  };
  const files = () => {
    const root = join(folder, "checkpoints");
    return readdirSync(root, { recursive: true }).flatMap((name) => (/-/.test(name) ? join(root, name) : []));
  };
  return { log, table, checkpoints, playOn, files };
}

test("they thin out, and give the world as of any tick", () => {
  const { log, table, checkpoints, playOn, files } = played();
  playOn(30);
  expect([files().length, checkpoints.lag]).toEqual([24, 0]);
  for (const tick of [0, 3, 4, 17, table.tick]) {
    const records = [...log.read()].filter((record) => record.tick <= tick);
    expect(spelledOut(checkpoints.worldAt(tick))).toBe(spelledOut({ ...replay(records), length: records.length }));
  }
});

test("one that is damaged, of another build or of another history is passed over, and then replaced", () => {
  const [own, other] = [played(), played(scratchFolder(), 200)];
  for (const { playOn } of [own, other]) playOn(2);
  const [first, last] = own.files();
  const good = readFileSync(last);
  const truth = spelledOut(replay(own.log.read()).world);
  for (const bytes of [good.with(99, good[99] ^ 1), good.subarray(0, -1), "", readFileSync(other.files()[1])]) {
    writeFileSync(last, bytes);
    writeFileSync(last.replace(/\w+(-\d+-\d+)$/, "0123456789abcdef$1"), good);
    expect([own.checkpoints.lag, spelledOut(own.checkpoints.worldAt().world)]).toEqual([1, truth]);
    own.checkpoints.catchUp(1);
    expect([own.checkpoints.lag, own.files()]).toEqual([0, [first, last]]);
  }
});

test("the timeline starts from the nearest checkpoint, and knows what it would from the start", () => {
  const { log, checkpoints, playOn } = played();
  playOn(8);
  const knowledgeAt = (cursor, tick) => {
    const work = cursor.worldAt(tick);
    for (let steps = 0, step; ; steps++)
      if ((step = work.next()).done) return { steps, known: spelledOut(step.value.knowledge.players) };
  };
  const ticks = [...log.read()].map(({ tick }) => tick).reverse();
  const [quick, slow] = [new Cursor(log, (tick) => checkpoints.nearest(tick)), new Cursor(log)].map((cursor) =>
    ticks.map((tick) => knowledgeAt(cursor, tick)),
  );
  expect(quick.map(({ known }) => known)).toEqual(slow.map(({ known }) => known));
  expect([quick[0].steps, slow[0].steps]).toEqual([0, ticks.length]);
});

test("one that ends on a record with bytes still serves once that record has been compressed", () => {
  const { log, checkpoints, table } = played();
  log.append({ tick: table.tick, happened: [], learned: [], bytes: Uint8Array.of(1, 2) });
  const { length } = log;
  checkpoints.catchUp(1);
  log.append({ tick: table.tick + 1, happened: [], learned: [], bytes: new Uint8Array(2 ** 17) });
  expect([log.blockWith(length - 1).isCompressed, checkpoints.nearest().length]).toEqual([true, length]);
});
