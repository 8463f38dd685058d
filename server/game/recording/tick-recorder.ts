// Watches a tick's events go by, and at its end adds what the record needs for people: the acts that can be undone,
// who learned what by each, and the notable moments. Nothing here changes what a player is sent.
import { unpackCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { locate } from "../../../geometry/cells/edges.ts";
import type { Segment } from "../../../geometry/basics/point.ts";
import { crosses } from "../../../geometry/basics/predicates.ts";
import { TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import { concerns, SETTLING_TICKS, type Act, type ActEvent, type Undoing } from "../knowledge/acts.ts";
import type { KnowledgeEvent } from "../knowledge/events.ts";
import { newlyLit } from "../learning/newly-lit.ts";
import { hasSeen, type Viewer } from "../knowledge/state.ts";
import { placeKey } from "../knowledge/known-floor.ts";
import { TokenIndex } from "../perception/token-index.ts";
import type { TruthEvent } from "../truth/events.ts";
import { partyOf } from "../truth/parties.ts";
import type { Truth, Stage } from "../truth/state.ts";
import { Recorder, type World } from "../world/world.ts";
import { doingsIn, type Doing } from "../undo/detect.ts";
import { notesOn } from "./notes.ts";
import { testimonyOf, type Learning } from "../undo/attribute.ts";

/** Whether a player has a connection to a stage. */
export type Attendance = (player: string, stage: string) => boolean;

/** Steps by arrow key are one walk, but no longer than this, so that an undo does not go back across the house. */
const WALK_TICKS_MAX = 10 * TICKS_PER_SECOND;

const byId = <Item extends { id: string }>(first: readonly Item[], later: readonly Item[]): Item[] => [
  ...first,
  ...later.filter(({ id }) => !first.some((each) => each.id === id)),
];

/** Those whose maps an event hands on. */
function giversIn(truth: Truth, cause: TruthEvent | null): string[] {
  if (cause?.kind === "MapShared") return [cause.from];
  return cause?.kind === "PartySet" ? partyOf(truth, cause.player) : [];
}

export class TickRecorder extends Recorder {
  private by: string | null = null;
  private isUnnoted = false;
  /** The room event that is being learned from, if one is. */
  private cause: TruthEvent | null = null;
  /** What one hand does to several things in a tick is one act, as a drag of three tokens. */
  private readonly begun = new Map<string, Undoing>();
  private readonly paused = new Set<number>();
  private readonly strides: (Segment & { stage: string; token: string; level: string })[] = [];
  private readonly moved = new Map<string, Set<string>>();
  private readonly learnings = new Map<string, Learning>();
  private readonly notes: KnowledgeEvent[] = [];

  constructor(
    world: World,
    tick: number,
    at: number,
    private readonly isWatching: Attendance,
  ) {
    super(world, tick, at);
  }

  inTheNameOf<Result>(player: string, work: () => Result): Result {
    this.by = player;
    try {
      return work();
    } finally {
      this.by = null;
    }
  }

  /** For what is no act and shows nothing new, such as an undo. */
  unnoted(work: () => void): void {
    this.isUnnoted = true;
    try {
      work();
    } finally {
      this.isUnnoted = false;
    }
  }

  override happen(events: Iterable<TruthEvent>): void {
    for (const event of events) {
      const stage = "stage" in event && !this.isUnnoted ? this.world.truth.stages.get(event.stage) : undefined;
      if (stage) for (const doing of doingsIn(this.world.truth, stage, event)) this.noteDoing(stage, doing, event);
      this.cause = event;
      super.happen([event]);
      this.cause = null;
    }
  }

  override learn(events: Iterable<KnowledgeEvent>): void {
    for (const event of events) {
      if (!this.isUnnoted) this.noteLearning(event);
      super.learn([event]);
    }
  }

  private actsOn(stage: string): Act[] {
    return this.world.knowledge.acts.filter((act) => act.stage === stage);
  }

  /** The walk that an event is part of, unless it begins one. To open a door ends a walk. */
  private walkUnderWay(stage: Stage, token: string, event: TruthEvent): Act | undefined {
    const { tick } = this.record;
    const acts = this.actsOn(stage.id);
    const last = acts.findLast((act) => act.deed !== "show" && concerns(act, token));
    if (last?.deed !== "walk") return undefined;
    if (this.by === null || event.kind === "TokenStepped") return last;
    const isRecent = stage.walks.has(token) || tick - last.lastTick <= SETTLING_TICKS;
    const isLatest = !acts.some(({ id, by }) => id > last.id && by === this.by);
    return isRecent && isLatest && tick - last.tick <= WALK_TICKS_MAX ? last : undefined;
  }

  private noteDoing(stage: Stage, doing: Doing, event: TruthEvent): void {
    const moved = this.moved.get(stage.id) ?? new Set();
    if (doing.deed !== "show") for (const { id } of doing.tokens) this.moved.set(stage.id, moved.add(id));
    const walker = doing.deed === "walk" ? doing.tokens[0]! : undefined;
    if (walker && event.kind === "TokenStepped")
      this.strides.push({ stage: stage.id, token: walker.id, level: walker.was.level, a: walker.was.at, b: event.at });
    const walk = walker && this.walkUnderWay(stage, walker.id, event);
    if (walk) {
      // Only where it may end, so that a stride adds nothing to the log.
      if (event.kind !== "TokenStepped" || event.left === 0) this.paused.add(walk.id);
      return;
    }
    const by = this.by ?? (walker && stage.tokens.get(walker.id)!.owners[0]) ?? null;
    const key = JSON.stringify([stage.id, doing.deed, walker?.id ?? by, doing.reveals[0]?.players]);
    const first = this.begun.get(key) ?? { ...doing, stage: stage.id, by, at: this.record.at };
    this.begun.set(key, {
      ...first,
      tokens: byId(first.tokens, doing.tokens),
      doors: byId(first.doors, doing.doors),
      reveals: byId(first.reveals, doing.reveals),
    });
  }

  private learningOf({ player, stage }: Record<"player" | "stage", string>, level: string): Learning {
    const key = JSON.stringify([player, stage, level]);
    if (!this.learnings.has(key)) {
      const cells = { seen: CellSet.EMPTY, shown: CellSet.EMPTY, copied: CellSet.EMPTY };
      this.learnings.set(key, {
        player,
        stage,
        level,
        cells,
        givers: new Map(),
        wallsGone: [],
        wallsFound: [],
        doorsSeen: [],
        doors: new Map(),
        tokens: [],
      });
    }
    return this.learnings.get(key)!;
  }

  /** Before the event is applied. */
  private noteLearning(event: KnowledgeEvent): void {
    if (!("player" in event)) return;
    const { truth, knowledge } = this.world;
    const on = "stage" in event ? event.stage : null;
    for (const note of notesOn(this.world, event, this.cause))
      this.notes.push({ kind: "MomentNoted", player: event.player, on, note });

    const viewer = (): Viewer => knowledge.players.get(event.player)!.stages.get(on!)!;
    if (event.kind === "FogAdvanced" || event.kind === "FogCharted") {
      const { explored, lit } = viewer().floors.get(event.level)!.fog;
      const gained = explored.missing(
        "lit" in event ? newlyLit(lit, unpackCells(event.lit)) : unpackCells(event.gained),
      );
      const how = this.cause === null ? "seen" : this.cause.kind === "FogChanged" ? "shown" : "copied";
      if (gained.isEmpty) return;
      const { cells, givers } = this.learningOf(event, event.level);
      cells[how] = cells[how].union(gained);
      for (const giver of giversIn(truth, this.cause))
        givers.set(
          giver,
          knowledge.players.get(giver)!.stages.get(event.stage)?.floors.get(event.level)?.confided ?? CellSet.EMPTY,
        );
    } else if (event.kind === "WallsLearned" && this.cause === null) {
      const { cells, wallsGone, wallsFound } = this.learningOf(event, event.level);
      const { explored } = viewer().floors.get(event.level)!.fog;
      const isOld = (column: number, row: number): boolean => explored.has(column, row) && !cells.seen.has(column, row);
      for (const edge of event.gone) wallsGone.push(edge);
      for (const edge of event.found) {
        const { column, row, along } = locate(edge);
        if (isOld(column, row) || isOld(column - along.row, row - along.column)) wallsFound.push(edge);
      }
    } else if (event.kind === "DoorLearned" && event.state !== null) {
      const [{ doors, doorsSeen }, key] = [this.learningOf(event, event.level), placeKey(event.place)];
      doors.set(key, event.state === "open");
      const was = viewer().floors.get(event.level)!.doors.get(key) ?? null;
      if (this.cause === null && was?.pieces.join() !== event.pieces.join())
        doorsSeen.push({ place: event.place, was });
    } else if (event.kind === "TokensSighted") {
      const known = viewer();
      const before = new Set(known.inSight.map(({ id }) => id));
      for (const { token: id } of event.sightings) {
        if (before.has(known.tokenAliases.get(id) ?? 0)) continue;
        const { name } = truth.stages.get(event.stage)!.tokens.get(id)!;
        this.learningOf(event, known.inView!.level).tokens.push({ id, name, isFirstSight: !hasSeen(known, id) });
      }
    }
  }

  /** Each event must be applied before the next is asked for. */
  private *conclusions(): Generator<ActEvent> {
    const { truth, knowledge } = this.world;
    for (const act of this.paused) yield { kind: "WalkWentOn", act };
    for (const undoing of this.begun.values()) yield { kind: "ActBegun", act: knowledge.actsBegun + 1, undoing };

    for (const { stage, token, level, a, b } of this.strides) {
      const acts = this.actsOn(stage);
      const walk = acts.findLast((act) => act.deed === "walk" && concerns(act, token));
      const walls = truth.stages.get(stage)?.floors.get(level)?.occluders;
      for (const { id: act, deed, doors, crossings } of walk ? acts : []) {
        if (deed !== "door" || crossings.some(({ id }) => id === token)) continue;
        if (doors.some(({ id, place }) => crosses(a, b, place) && walls?.find(id)))
          yield { kind: "DoorCrossed", act, crossing: { ...walk!.tokens[0]!, walk: walk!.id } };
      }
    }

    const censuses = new Map<Stage, TokenIndex>();
    for (const learning of this.learnings.values()) {
      const [stage, acts] = [truth.stages.get(learning.stage), this.actsOn(learning.stage)];
      if (stage === undefined || acts.length === 0) continue;
      const census = censuses.get(stage) ?? new TokenIndex(truth, stage);
      censuses.set(stage, census);
      const moved = this.moved.get(stage.id) ?? new Set();
      yield* testimonyOf({ stage, census, tick: this.record.tick, acts, moved }, learning);
    }

    // Whoever connects later is sent the map then.
    for (const { id: act, stage, witnesses } of knowledge.acts) {
      for (const [player, { wasConnected }] of witnesses)
        if (!wasConnected && this.isWatching(player, stage)) yield { kind: "WitnessConnected", act, player };
    }
  }

  close(): void {
    super.learn(this.conclusions());
    super.learn(this.notes);
  }
}
