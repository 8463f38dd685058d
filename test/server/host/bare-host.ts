// The least that a host must give the authority. It uses nothing of Node's, so a Web Worker can run it.
import { encode } from "../../../schemas/wire/codec.ts";
import { Access } from "../../../server/access/access.ts";
import { Credentials } from "../../../server/access/credentials.ts";
import { Authority } from "../../../server/host/authority.ts";
import { seededDice } from "../../../server/host/world/dice.ts";
import { LiveWorld } from "../../../server/host/world/live-world.ts";
import { memoryLog } from "../../../server/ports/event-log.ts";

// So that it is bundled and loaded too.
export { createMedia } from "../../../server/media/media.ts";

const pause = () => new Promise<void>((resolve) => setTimeout(resolve));
const clock = { now: () => 0, elapsed: () => 0, pause, after: () => () => {} };

/** As a browser's store, it answers later. */
function lateLog() {
  const log = memoryLog<never>();
  return { ...log, append: (entry) => Promise.resolve().then(() => log.append(entry as never)) };
}

/** The keeper gives the commands, and then p1 the intents. Returns all that p1 is sent, and each fault. */
export async function play(commands, intents) {
  const [sent, faults] = [[], []];
  const live = new LiveWorld({ log: lateLog(), vaultLog: lateLog(), dice: seededDice("0"), clock, firstTick: 0 });
  const credentials = new Credentials(new Map(), { has: () => false, add() {}, readNew: () => [] }, clock);
  const logger = { event() {}, noise() {}, fault: (_, error) => faults.push(error.stack) };
  const authority = new Authority(new Access(credentials, null), { open: () => live, discard() {} }, clock, logger);

  async function connect(principal, stage, onBytes) {
    const credential = credentials.issue({ world: "world", principal });
    const join: any = await authority.sessions.admit({ credential, stage }, { address: "" } as any);
    const send = ({ bytes, mark }) => [onBytes(bytes), mark && receiver.receive({ kind: "taken", mark })];
    const receiver = join({ send, close() {} });
    return (bytes) => receiver.receive({ kind: "frame", bytes });
  }
  async function run(ticks) {
    for (let tick = 0; tick < ticks; tick++) await pause().then(() => authority.tick());
    await pause();
  }

  const asKeeper = await connect({ role: "keeper" }, undefined, () => {});
  commands.forEach((command, id) => asKeeper(encode("KeeperRequest", { id, command })));
  await run(2);
  const asPlayer = await connect({ role: "player", player: "p1" }, "house", (bytes) => sent.push([...bytes]));
  intents.forEach((intent, id) => asPlayer(encode("PlayerRequest", { id, intent })));
  await run(30);
  return { sent, faults };
}
