// Answers a keeper's questions about the past, from the log alone and in the gaps between ticks.
import { setImmediate } from "node:timers/promises";
import type { KeeperCommand, KeeperReply, PaintedPiece, RecallPiece } from "../../schemas/wire/messages.ts";
import { because, reasonOf } from "../../schemas/wire/reasons.ts";
import type { Painting, Studio } from "../media/art/painter.ts";
import { orderFor, type PieceOrder } from "../feeds/player/art.ts";
import { Refusal } from "../basics/refusal.ts";
import type { World } from "../game/world/world.ts";
import { listMoments } from "./moments.ts";
import { Cursor, instantOf, type History, type ShortcutTo, type Work } from "./log-cursor.ts";
import { recollectionOf } from "./view-at-tick.ts";

const KINDS = ["ListMoments", "Recall", "RecallPiece"] as const;

export type HistoryCommand = Extract<KeeperCommand, { kind: (typeof KINDS)[number] }>;

export const isHistoryCommand = (command: KeeperCommand): command is HistoryCommand =>
  KINDS.some((kind) => kind === command.kind);

export type PiecePainter = (order: PieceOrder, fileOf: Studio["fileOf"]) => Promise<Painting>;

const SLICE_MS = 2;
const WAITING_MAX = 16;
/** A second world is held in memory only while someone is reading. */
const CURSOR_KEPT_MS = 5 * 60_000;

/** All worlds take turns, so one slice at most lies between two turns of the event loop. */
let lastTurn: Promise<unknown> = Promise.resolve();
const nextTurn = (): Promise<unknown> => (lastTurn = lastTurn.then(() => setImmediate()));

async function inSlices<Result>(work: Work<Result>, isWanted: () => boolean): Promise<Result> {
  for (;;) {
    await nextTurn();
    if (!isWanted()) throw new Refusal("nobody is waiting for the answer");
    for (const end = performance.now() + SLICE_MS; ;) {
      const step = work.next();
      if (step.done) return step.value;
      if (performance.now() >= end) break;
    }
  }
}

export class TimelineQueries {
  private cursor: Cursor;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private expiry: NodeJS.Timeout | undefined;

  constructor(
    private readonly log: History,
    private readonly paintPiece?: PiecePainter,
    private readonly shortcutTo?: ShortcutTo,
  ) {
    this.cursor = new Cursor(log, shortcutTo);
  }

  /** Never rejects. Work stops once `isWanted` is false. */
  async answer(command: HistoryCommand, isWanted: () => boolean): Promise<Partial<KeeperReply> | Refusal> {
    if (this.waiting >= WAITING_MAX) return new Refusal(because("timelineBusy"));
    this.waiting++;
    try {
      // It needs no cursor, so it need not wait for one.
      if (command.kind === "ListMoments") return { page: await inSlices(listMoments(this.log, command), isWanted) };
      const answer = this.queue.then(() => this.recall(command, isWanted));
      this.queue = answer.catch(() => undefined);
      return await answer;
    } catch (error) {
      if (error instanceof Refusal) return error;
      this.cursor = new Cursor(this.log, this.shortcutTo);
      return new Refusal(because("timelineUnreadable", {}, reasonOf(error)));
    } finally {
      this.waiting--;
      clearTimeout(this.expiry);
      this.expiry = setTimeout(() => (this.cursor = new Cursor(this.log, this.shortcutTo)), CURSOR_KEPT_MS).unref();
    }
  }

  private async recall(
    command: Exclude<HistoryCommand, { kind: "ListMoments" }>,
    isWanted: () => boolean,
  ): Promise<Partial<KeeperReply>> {
    const worldAt = (tick: number): Promise<World> => inSlices(this.cursor.worldAt(tick), isWanted);
    if (command.kind === "RecallPiece") return { piece: await this.paint(await worldAt(command.tick), command) };
    if (Number.isNaN(command.at)) throw new Refusal("that is not a time");
    const at = Math.min(command.at ?? Infinity, Date.now());
    const instant = await inSlices(instantOf(this.log, { tick: command.tick, at }), isWanted);
    const world = await worldAt(instant.tick);
    await nextTurn();
    return { recollection: recollectionOf(world, command.player, instant, command.stage) };
  }

  private async paint({ truth, knowledge }: World, { player, stage, name }: RecallPiece): Promise<PaintedPiece> {
    const viewer = knowledge.players.get(player)?.stages.get(stage);
    const order = viewer && orderFor(viewer, name, 0);
    if (!order || "digest" in order || !this.paintPiece) throw new Refusal("they had no such piece of the map");
    const { webp, corner } = await this.paintPiece(order, (src) => truth.files.get(src));
    return { webp, x: corner[0], y: corner[1] };
  }
}
