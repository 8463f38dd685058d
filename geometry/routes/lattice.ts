import FlatQueue from "flatqueue";
import { ceilDivide, floorDivide, type Fx } from "../basics/fixed.ts";
import { boxContains, comparePoints, samePoint, type Box, type Point } from "../basics/point.ts";

export interface Start {
  readonly point: Point;
  readonly cost: number;
}

/** A point that a search arrived at, with the cheapest way there. The lattice's next search uses it again. */
export interface Reached extends Start {
  /** How many were reached before it. */
  readonly order: number;
  readonly previous: Reached | null;
}

const UNSETTLED = -1;

type StepCost = (from: Point, to: Point) => number;

/** A point, with what searches have found out about it. */
class Node implements Reached {
  neighbours: readonly Node[] | undefined = undefined;
  /** Of the step to each neighbour, by `costedBy`. Many searches take the same steps. */
  readonly costs: number[] = [];
  costedBy: StepCost | undefined = undefined;
  /** The search that the rest belong to. */
  search = 0;
  cost = Infinity;
  previous: Reached | null = null;
  order = UNSETTLED;

  constructor(readonly point: Point) {}

  enter(search: number): void {
    if (this.search === search) return;
    this.search = search;
    this.cost = Infinity;
    this.previous = null;
    this.order = UNSETTLED;
  }
}

/** Ties go by position. The queue's own order would let a wall far from a route decide it. */
function isBetter(cost: number, from: Reached, other: Reached): boolean {
  const otherFrom = other.previous;
  if (otherFrom === null) return cost < other.cost;
  return (cost - other.cost || from.cost - otherFrom.cost || comparePoints(from.point, otherFrom.point)) < 0;
}

/**
 * The points that routes are made of: the centres of a square grid, and extra points such as the middles of doors,
 * which the grid might otherwise miss. It runs one search at a time.
 */
export class Lattice {
  private readonly centres = new Map<number, Node>();
  private readonly extrasBySquare = new Map<number, Node[]>();
  private searches = 0;

  constructor(
    private readonly bounds: Box,
    readonly spacing: Fx,
    extras: readonly Point[],
  ) {
    for (const extra of extras.filter((point) => boxContains(bounds, point))) {
      const key = this.keyOf(floorDivide(extra.x, spacing), floorDivide(extra.y, spacing));
      this.extrasBySquare.set(key, [...(this.extrasBySquare.get(key) ?? []), new Node(extra)]);
    }
  }

  private keyOf(column: number, row: number): number {
    // Wider than the bounds, so that the squares just outside them have keys of their own.
    return row * (ceilDivide(this.bounds.maxX - this.bounds.minX, this.spacing) + 4) + column;
  }

  private centreOf(column: number, row: number): Node | undefined {
    const { spacing, centres } = this;
    const centre = { x: column * spacing + floorDivide(spacing, 2), y: row * spacing + floorDivide(spacing, 2) };
    if (!boxContains(this.bounds, centre)) return undefined;
    const key = this.keyOf(column, row);
    if (!centres.has(key)) centres.set(key, new Node(centre));
    return centres.get(key);
  }

  private squareOf({ x, y }: Point): Node | undefined {
    return this.centreOf(floorDivide(x, this.spacing), floorDivide(y, this.spacing));
  }

  /** The lattice's own object for the centre of a square. Undefined for any other point. */
  centreAt(point: Point): Point | undefined {
    const centre = this.squareOf(point)?.point;
    return centre && samePoint(centre, point) ? centre : undefined;
  }

  /** Those in a point's own square and the eight around it. */
  private around({ x, y }: Point): Node[] {
    const [ownColumn, ownRow] = [floorDivide(x, this.spacing), floorDivide(y, this.spacing)];
    const found: Node[] = [];
    for (let row = ownRow - 1; row <= ownRow + 1; row++) {
      for (let column = ownColumn - 1; column <= ownColumn + 1; column++) {
        const [extras, centre] = [this.extrasBySquare.get(this.keyOf(column, row)), this.centreOf(column, row)];
        if (extras) found.push(...extras);
        if (centre) found.push(centre);
      }
    }
    return found;
  }

  private relax(
    node: Node,
    stepCost: StepCost,
    estimate: ((point: Point) => number) | undefined,
    queue: FlatQueue<Node>,
  ): void {
    const { point, costs } = node;
    const neighbours = (node.neighbours ??= boxContains(this.bounds, point) ? this.around(point) : []);
    if (node.costedBy !== stepCost) for (let index = 0; index < neighbours.length; index++) costs[index] = -1;
    node.costedBy = stepCost;
    for (let index = 0; index < neighbours.length; index++) {
      const next = neighbours[index]!;
      next.enter(node.search);
      if (next.order !== UNSETTLED) continue;
      if (costs[index]! < 0) costs[index] = stepCost(point, next.point);
      const cost = node.cost + costs[index]!;
      if (cost === Infinity || !isBetter(cost, node, next)) continue;
      next.cost = cost;
      next.previous = node;
      queue.push(next, cost + (estimate?.(next.point) ?? 0));
    }
  }

  /**
   * Yields points from one or more starts outward, cheapest first, or best first by cost plus `estimate`.
   * A step costs Infinity where it cannot be taken, and one `stepCost` must always give the same for it.
   */
  *spread(
    start: Point | readonly Start[],
    stepCost: StepCost,
    estimate?: (point: Point) => number,
  ): Generator<Reached> {
    const search = ++this.searches;
    const queue = new FlatQueue<Node>();
    for (const first of "x" in start ? [{ point: start, cost: 0 }] : start) {
      const centre = this.squareOf(first.point);
      const node = centre?.point === first.point ? centre : new Node(first.point);
      node.enter(search);
      node.cost = first.cost;
      queue.push(node, first.cost);
    }
    for (let node = queue.pop(), order = 0; node !== undefined; node = queue.pop()) {
      if (node.order !== UNSETTLED) continue;
      node.order = order++;
      yield node;
      this.relax(node, stepCost, estimate, queue);
    }
  }
}
