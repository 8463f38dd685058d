// A patch of floor with any outline, such as a flight of stairs.
import { ceilDivide, floorDivide, type Fx } from "../basics/fixed.ts";
import { boxAround, type Box, type Point, type Segment } from "../basics/point.ts";
import { sideOf } from "../basics/predicates.ts";
import { CellSet } from "./cell-set.ts";

interface Ring {
  readonly corners: readonly Point[];
  readonly isHole: boolean;
}

/** Each ring adds to those before it, or takes away from them. */
export type Area = readonly Ring[];

/** The edges that a level line meets, each pointing down. By the tie rule the line lies just below `y`. */
function edgesAcross({ corners }: Ring, y: Fx): Segment[] {
  return corners.flatMap((here, index) => {
    const next = corners[(index + 1) % corners.length]!;
    if (here.y > y === next.y > y) return [];
    return here.y < next.y ? { a: here, b: next } : { a: next, b: here };
  });
}

export function areaContains(area: Area, point: Point): boolean {
  const encloses = (ring: Ring): boolean =>
    edgesAcross(ring, point.y).filter((edge) => sideOf(edge, point) < 0).length % 2 === 1;
  return area.findLast(encloses)?.isHole === false;
}

export const boundsOf = (area: Area): Box => boxAround(area.flatMap(({ corners, isHole }) => (isHole ? [] : corners)));

function cellsOfRing(ring: Ring, within: CellSet, cellSize: Fx): CellSet {
  const half = floorDivide(cellSize, 2);
  const { minY, maxY } = boxAround(ring.corners);
  const top = Math.max(within.top, floorDivide(minY, cellSize));
  return CellSet.build(top, Math.min(within.bottom, ceilDivide(maxY, cellSize)), (row) => {
    const y = row * cellSize + half;
    const spans: number[] = [];
    const columns = edgesAcross(ring, y).map(({ a, b }) =>
      ceilDivide((a.x - half) * (b.y - a.y) + (y - a.y) * (b.x - a.x), cellSize * (b.y - a.y)),
    );
    for (const column of columns.sort((one, other) => one - other)) {
      if (spans.at(-1) === column) spans.pop();
      else spans.push(column);
    }
    return spans;
  }).intersection(within);
}

/** Those of `within` whose centres lie in an area. */
export function cellsInArea(area: Area, within: CellSet, cellSize: Fx): CellSet {
  return area.reduce((cells, ring) => {
    const inRing = cellsOfRing(ring, within, cellSize);
    return ring.isHole ? cells.without(inRing) : cells.union(inRing);
  }, CellSet.EMPTY);
}

/** Those of `within` that reach into a box. */
export function cellsMeeting({ minX, minY, maxX, maxY }: Box, within: CellSet, cellSize: Fx): CellSet {
  return within.clipped(
    floorDivide(minX, cellSize),
    floorDivide(minY, cellSize),
    ceilDivide(maxX, cellSize),
    ceilDivide(maxY, cellSize),
  );
}

export function cellsOfBox({ minX, minY, maxX, maxY }: Box, cellSize: Fx): CellSet {
  const spans = [floorDivide(minX, cellSize), ceilDivide(maxX, cellSize)];
  return CellSet.build(floorDivide(minY, cellSize), ceilDivide(maxY, cellSize), () => spans);
}

export const boxOfSpan = (row: number, first: number, end: number, cellSize: Fx): Box => ({
  minX: first * cellSize,
  minY: row * cellSize,
  maxX: end * cellSize,
  maxY: (row + 1) * cellSize,
});
