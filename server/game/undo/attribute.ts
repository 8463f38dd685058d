// Puts what one player learned in a tick down to the acts that showed it. A sight may have two causes, as a room that
// is seen through an open door by someone who walks past it, and the undo of either takes it back.
import { distance, type Point, type Segment } from "../../../geometry/basics/point.ts";
import { crosses, isWithin } from "../../../geometry/basics/predicates.ts";
import { packCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet, CellWriter } from "../../../geometry/cells/cell-set.ts";
import { borders, locate, type Edge } from "../../../geometry/cells/edges.ts";
import { centreOf } from "../../../geometry/sight/outline.ts";
import { piecesOf } from "../../../geometry/walls/segment-pieces.ts";
import {
  concerns,
  isReveal,
  noScenery,
  SETTLING_TICKS,
  type Act,
  type ActEvent,
  type Finding,
  type SceneryGain,
  type SeenToken,
} from "../knowledge/acts.ts";
import { placeKey } from "../knowledge/known-floor.ts";
import { viewsOf } from "../perception/sight.ts";
import type { TokenIndex } from "../perception/token-index.ts";
import { cellSizeOf, type Token } from "../scene/model.ts";
import { isRevealed, type Floor, type Stage } from "../truth/state.ts";
import { shadowedBy, through } from "./doorway.ts";

/** What a player learned of one floor in one tick. */
export interface FloorNews extends SceneryGain {
  readonly player: string;
  readonly stage: string;
  readonly level: string;
  /** Newly explored: by sight, by a keeper's reveal, and from another player's map. */
  cells: Record<"seen" | "shown" | "copied", CellSet>;
  /** Those whose maps were copied, each with the cells that were for them alone, and so were not. */
  readonly givers: Map<string, CellSet>;
  /** By place: whether each door that they learned of is open. */
  readonly doors: Map<string, boolean>;
  /** Those that came into sight. */
  readonly tokens: SeenToken[];
}

export interface ActsNow {
  readonly stage: Stage;
  readonly tokenIndex: TokenIndex;
  readonly tick: number;
  /** Those of this stage. */
  readonly acts: readonly Act[];
  /** The tokens that moved in this tick. */
  readonly moved: ReadonlySet<string>;
}

/** In cells: how far from a door the known wall that stood for it may lie. */
const WALL_SLACK = 2;

/** Is any of a body behind a door? */
const isBehind = (eye: Point, door: Segment, { at, width, height }: Token): boolean =>
  [-0.45, 0, 0.45].some((dx) =>
    [-0.45, 0, 0.45].some((dy) => crosses(eye, { x: at.x + dx * width, y: at.y + dy * height }, door)),
  );

const isMeantFor = ({ reveals }: Act, player: string): boolean =>
  reveals.length === 0 || reveals.some(({ players }) => players.includes(player));

class Attribution {
  readonly findings = new Map<Act, Finding>();
  private readonly cellSize: number;
  /** Each door on this floor that an act opened, and that could not be seen through before. */
  private readonly doorways: { act: Act; place: Segment }[];
  /** An act that has settled without a witness gets none later, or the keeper's preparations would all be reveals. */
  private readonly acts: readonly Act[];

  constructor(
    private readonly now: ActsNow,
    private readonly floor: Floor,
    private readonly news: FloorNews,
  ) {
    this.cellSize = cellSizeOf(floor.scene);
    this.acts = now.acts.filter((act) => isReveal(act) || this.isFresh(act));
    this.doorways = this.acts.flatMap((act) =>
      (act.type === "door" ? act.doors : []).flatMap(({ id, place }) => {
        const wall = floor.occluders.find(id);
        return wall?.door?.state === "open" && wall.sight.kind !== "none" ? { act, place } : [];
      }),
    );
  }

  private isFresh({ type, tokens, lastTick }: Act): boolean {
    const { tick, moved } = this.now;
    return tick - lastTick <= SETTLING_TICKS || (type === "walk" && moved.has(tokens[0]!.id));
  }

  private findingOf(act: Act): Finding {
    if (!this.findings.has(act))
      this.findings.set(act, { cells: CellSet.EMPTY, ...noScenery(), tokens: [], sawDoor: false });
    return this.findings.get(act)!;
  }

  private credit(act: Act, cells: CellSet): CellSet {
    if (!cells.isEmpty) this.findingOf(act).cells = this.findingOf(act).cells.union(cells);
    return cells;
  }

  /** What has just put a token where it is. */
  private moverOf({ id }: Token): Act | undefined {
    const act = this.now.acts.findLast((each) => each.type !== "show" && concerns(each, id));
    return act && this.isFresh(act) ? act : undefined;
  }

  private eyes(which: "mapped" | "sensed"): Token[] {
    const { player, level } = this.news;
    return this.now.tokenIndex.partyOf(player)[which].filter((token) => token.level === level);
  }

  creditCells(): void {
    const { tokenIndex, moved, tick } = this.now;
    const { cells, givers, level } = this.news;
    for (const act of this.acts) {
      if (act.type === "map" && act.tick === tick) this.credit(act, cells.shown);
      for (const [giver, privateCells] of givers) {
        const owed = act.witnesses.get(giver)?.floors.get(level)?.cells ?? CellSet.EMPTY;
        this.credit(act, cells.copied.intersection(owed).without(privateCells));
      }
    }
    let unexplained = cells.seen;
    for (const token of cells.seen.isEmpty ? [] : this.eyes("mapped")) {
      const mover = this.moverOf(token);
      const [view] = mover || this.doorways.length > 0 ? viewsOf(tokenIndex.on(level), [token]) : [];
      const seen = view ? cells.seen.intersection(view.cells().lit) : CellSet.EMPTY;
      if (seen.isEmpty) continue;
      const byDoors = CellSet.unionOf(
        this.doorways.map(({ act, place }) => {
          const isOnlyCause = act.tick === tick && !mover;
          return this.credit(act, (isOnlyCause ? shadowedBy : through)(seen, view!.eye, place, this.cellSize));
        }),
      );
      if (mover) this.credit(mover, moved.has(token.id) ? seen : seen.without(byDoors));
      unexplained = unexplained.without(mover ? seen : byDoors);
    }
    if (!unexplained.isEmpty) this.creditByLight(unexplained);
  }

  /** A carried lamp that moves, or a lamp behind a door that opens, shows cells to eyes that have kept still. */
  private creditByLight(cells: CellSet): void {
    const { scene, occluders } = this.floor;
    const litFrom = (at: Point, reach: number, among: CellSet): CellSet => {
      const writer = new CellWriter();
      among.forEachSpan((row, from, to) => {
        const middle = centreOf({ column: (from + to) >> 1, row }, this.cellSize);
        if (distance(at, middle) <= reach && occluders.isClear("light", at, middle)) writer.add(row, from, to);
      });
      return CellSet.from(writer);
    };
    const carriers = this.now.tokenIndex.on(scene.level).tokens.filter(({ light, hidden }) => light && !hidden);
    for (const token of carriers) {
      const mover = this.moverOf(token);
      if (mover) this.credit(mover, litFrom(token.at, token.light!.dim + token.width, cells));
    }
    for (const { act, place } of this.doorways.filter((each) => this.isFresh(each.act))) {
      for (const { at, dim } of [...scene.lamps, ...carriers.map(({ at, light }) => ({ at, dim: light!.dim }))])
        if (isWithin(dim, at, place)) this.credit(act, litFrom(at, dim, through(cells, at, place, this.cellSize)));
    }
  }

  creditDoors(): void {
    const { doors, wallsGone, player } = this.news;
    for (const act of doors.size + wallsGone.length > 0 ? this.acts : []) {
      for (const { id, place } of act.doors) {
        if (!this.floor.occluders.find(id) || !isMeantFor(act, player)) continue;
        const isNear = (edge: Edge): boolean =>
          isWithin(WALL_SLACK * this.cellSize, centreOf(locate(edge), this.cellSize), place);
        const [gone, isOpen] = [wallsGone.filter(isNear), doors.get(placeKey(place))];
        if (gone.length === 0 && !(act.type === "door" ? isOpen : isOpen !== undefined)) continue;
        this.findingOf(act).sawDoor = true;
        this.findingOf(act).wallsGone.push(...gone);
      }
    }
  }

  /** More of a wall or a door is no reveal by itself, but goes with the act that is one. */
  creditScenery(): void {
    const { wallsFound, doorsSeen, player, level } = this.news;
    const opened = this.doorways.map(({ act }) => act).filter(({ tick }) => tick === this.now.tick);
    for (const token of wallsFound.length + doorsSeen.length > 0 ? this.eyes("mapped") : []) {
      const [view] = viewsOf(this.now.tokenIndex.on(level), [token]);
      const act = [...opened, this.moverOf(token)].find(
        (each) => each && (this.findings.has(each) || each.witnesses.has(player)),
      );
      if (!act || !view) continue;
      const finding = this.findingOf(act);
      for (const edge of wallsFound) if (borders(view.cells().lit, edge)) finding.wallsFound.push(edge);
      finding.doorsSeen.push(
        ...doorsSeen.filter(({ place }) => view.piecesSeen(place, piecesOf(place, this.cellSize), 0)),
      );
    }
  }

  private causesOfSight(token: Token): Act[] {
    const { stage, tokenIndex, tick, moved } = this.now;
    const { player, level } = this.news;
    const isShown = isRevealed(stage, "token", token.id, player);
    const own = this.acts.filter((act) => act.type !== "walk" && concerns(act, token.id) && isMeantFor(act, player));
    if (own.at(-1)?.tick === tick) return own.filter((act) => act.tick === tick);
    // To meet a companion is no reveal.
    if (token.owners.length > 0) return [];
    const byEyes = this.eyes("sensed").flatMap((eye) => {
      if (!viewsOf(tokenIndex.on(level), [eye])[0]?.sees(token, isShown)) return [];
      const doors = this.doorways.filter(({ place }) => isBehind(eye.at, place, token)).map(({ act }) => act);
      const mover = moved.has(eye.id) ? this.moverOf(eye) : undefined;
      return mover ? [...doors, mover] : doors;
    });
    return [...own.filter(isReveal), ...byEyes];
  }

  creditTokens(): void {
    for (const seen of this.news.tokens) {
      const token = this.now.stage.tokens.get(seen.id);
      for (const act of new Set(token ? this.causesOfSight(token) : [])) {
        const isKnown = act.witnesses.get(this.news.player)?.tokens.some(({ id }) => id === seen.id);
        if (!isKnown) this.findingOf(act).tokens.push(seen);
      }
    }
  }
}

export function attribute(now: ActsNow, news: FloorNews): ActEvent[] {
  const { player, level } = news;
  const floor = now.stage.floors.get(level);
  if (floor === undefined) return [];
  const attribution = new Attribution(now, floor, news);
  attribution.creditCells();
  attribution.creditDoors();
  attribution.creditTokens();
  attribution.creditScenery();
  return [...attribution.findings].map(([{ id }, { cells, ...rest }]) => ({
    kind: "ActWitnessed",
    act: id,
    player,
    level,
    cells: packCells(cells),
    ...rest,
  }));
}
