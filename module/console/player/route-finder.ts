// Finds a walk round the walls that a player knows. It is a guess from what they hold, and the authority decides.
import { distance, middleOf, minus, toward, type Point, type Segment } from "../../../geometry/basics/point.ts";
import { Lattice, type Reached } from "../../../geometry/routes/lattice.ts";
import { PartialSet } from "../../../geometry/routes/partial-set.ts";
import { opaque } from "../../../geometry/walls/occluder.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { wallsOf } from "../../client/rendering/known.ts";
import type { Disclosed } from "../../client/view/disclosed.ts";
import { isExplored } from "./explored.ts";

/** In fog cells. A known wall is snapped to cells, so the real one may reach a little further. */
const [MARGIN, SPACING] = [2, 4];
/** A step within a margin is taken only where there is no other. */
const MARGIN_COST = 10;
/** Unexplored floor may hold the far sides of what casts its shadow, so a route enters it as late as it can. */
const UNKNOWN_COST = 4;
/** About 4,000 squares, so that a click which leads nowhere does not hold up the page. */
const SEARCH_POINTS_MAX = 2 ** 16;

function lengthened({ a, b }: Segment, by: number): Segment {
  const [{ x, y }, length] = [minus(b, a), Math.max(distance(a, b), 1)];
  const more = { x: Math.round((x * by) / length), y: Math.round((y * by) / length) };
  return { a: minus(a, more), b: { x: b.x + more.x, y: b.y + more.y } };
}

type LineTest = (from: Point, to: Point) => boolean;

function missing(walls: readonly Segment[]): LineTest {
  const set = PartialSet.of({ met: walls.map((wall, index) => opaque(`${index}`, wall)) });
  return (from, to) => set.sight(from, to).kind !== "Blocked";
}

/** It holds for as long as the player's walls and fog stay as they are. */
export class RouteFinder {
  private readonly cellSize: number;
  private readonly missesWalls: LineTest;
  private readonly missesMargins: LineTest;
  private readonly lattice: Lattice;

  /** There must be scenery. */
  constructor(private readonly disclosed: Disclosed) {
    const scenery = disclosed.scenery!;
    this.cellSize = scenery.gridSize;
    const widened = (wall: Segment): Segment => lengthened(wall, MARGIN * this.cellSize);
    const shut = wallsOf(scenery).filter(({ state }) => state !== "open");
    // A door is not snapped as its wall is, which would leave a chink between them.
    this.missesWalls = missing(shut.map((wall) => (wall.kind === "door" ? widened(wall) : wall)));
    this.missesMargins = missing(shut.map(widened));
    const canvas = { minX: 0, minY: 0, maxX: scenery.width, maxY: scenery.height };
    const doorways = scenery.doors.filter(({ state }) => state === "open").map(middleOf);
    this.lattice = new Lattice(canvas, SPACING * this.cellSize, doorways);
  }

  /**
   * Waypoints over explored floor, of which only the last leg may lead into the unknown. With no such route it is
   * the straight line, since what looks like a wall may be a curtain.
   */
  waypoints(from: Point, to: Point): Point[] {
    const isKnown = isExplored(this.disclosed, to);
    const endsFrom = (point: Point): boolean =>
      this.missesWalls(point, to) &&
      // The click itself may lie within a margin.
      this.missesMargins(point, toward(to, point, SPACING * this.cellSize)) &&
      (!isKnown || this.staysOnExplored(point, to));
    if (endsFrom(from)) return [to];

    // Long lines are costly, so one is tried only where the explored floor ends.
    const isWorthTrying = (point: Point): boolean => {
      const ahead = toward(point, to, 2 * this.lattice.spacing);
      return ahead === to || (!isKnown && !isExplored(this.disclosed, ahead));
    };
    let best: { last?: Reached; cost: number } = { cost: Infinity };
    for (const last of this.lattice.spread(from, this.stepCost, (point) => distance(point, to))) {
      const left = distance(last.point, to);
      if (last.order > SEARCH_POINTS_MAX || last.cost + left >= best.cost) break;
      const cost = last.cost + left * (isKnown ? 1 : UNKNOWN_COST);
      if (cost < best.cost && isWorthTrying(last.point) && endsFrom(last.point)) best = { last, cost };
    }
    return best.last ? this.turnsOf(best.last, to).slice(0, limits.waypointsMax.value) : [to];
  }

  private readonly stepCost = (from: Point, to: Point): number => {
    if (!this.staysOnExplored(from, to) || !this.missesWalls(from, to)) return Infinity;
    return distance(from, to) * (this.missesMargins(from, to) ? 1 : MARGIN_COST);
  };

  /** Not counting where it begins: a token may stand in a cell that a wall runs through. */
  private staysOnExplored(from: Point, to: Point): boolean {
    for (let along = distance(from, to); along > this.cellSize; along -= this.cellSize)
      if (!isExplored(this.disclosed, toward(from, to, along))) return false;
    return true;
  }

  /** Back from the goal, keeping only the points where the route has to turn. */
  private turnsOf(last: Reached, to: Point): Point[] {
    const turns = [to];
    for (let step = last; step.previous !== null; step = step.previous) {
      const [before, next] = [step.previous.point, turns[0]!];
      if (!this.missesMargins(before, next) || !this.staysOnExplored(before, next)) turns.unshift(step.point);
    }
    return turns;
  }
}
