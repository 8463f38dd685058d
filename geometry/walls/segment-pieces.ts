// The face of a segment, in pieces one cell long. The pieces are counted along the canvas and not from the segment's
// ends, so what is known of some of them says nothing about where the rest stops.
import { ceilDivide, floorDivide, type Fx } from "../basics/fixed.ts";
import type { Point, Segment } from "../basics/point.ts";
import { compareCrossings, sideOf } from "../basics/predicates.ts";
import type { OccluderSet } from "./occluder-set.ts";
import { barrierTo, type Occluder, type Sense } from "./occluder.ts";

/** The first piece and the last. */
export type Pieces = readonly [number, number];

const transposed = ({ x, y }: Point): Point => ({ x: y, y: x });
const isSteep = ({ a, b }: Segment): boolean => Math.abs(b.y - a.y) > Math.abs(b.x - a.x);

/** The point of a segment's line at a coordinate along its longer axis, moved by `aside` along the other. */
function pointAt(segment: Segment, along: Fx, aside: Fx = 0): Point {
  if (isSteep(segment))
    return transposed(pointAt({ a: transposed(segment.a), b: transposed(segment.b) }, along, aside));
  const { a, b } = segment;
  return { x: along, y: a.y + floorDivide((along - a.x) * (b.y - a.y), b.x - a.x) + aside };
}

/** Those whose middles lie on the segment, or on a part of it. The last is before the first if there is none. */
export function piecesOf(segment: Segment, cellSize: Fx, part: Segment = segment): Pieces {
  const ends = [part.a, part.b].map(({ x, y }) => (isSteep(segment) ? y : x) - floorDivide(cellSize, 2));
  return [ceilDivide(Math.min(...ends), cellSize), ceilDivide(Math.max(...ends), cellSize) - 1];
}

export const middleOfPiece = (segment: Segment, piece: number, cellSize: Fx, aside: Fx = 0): Point =>
  pointAt(segment, piece * cellSize + floorDivide(cellSize, 2), aside);

/** Whether a sense gets to the point just in front of a piece, with no other wall between that point and the piece. */
export function isExposed(
  occluders: OccluderSet,
  sense: Sense,
  segment: Segment,
  piece: number,
  viewer: Point,
  cellSize: Fx,
  /** Walls this near in front of the piece are taken for the piece itself. */
  standoff: Fx = 0,
): boolean {
  const beside = (side: number): Point => middleOfPiece(segment, piece, cellSize, side * (standoff + 1));
  const sides = [beside(1), beside(-1)] as const;
  const [front, back] = sideOf(segment, sides[0]) === sideOf(segment, viewer) ? sides : [sides[1], sides[0]];
  const covers = (wall: Occluder): boolean =>
    barrierTo(sense, viewer, wall) !== "none" && compareCrossings(front, back, wall, segment) < 0;
  return occluders.isClear(sense, viewer, front) && (standoff > 0 || !occluders.crossedBy(front, back).some(covers));
}

export const stretchOf = (segment: Segment, [first, last]: Pieces, cellSize: Fx): Segment => ({
  a: pointAt(segment, first * cellSize),
  b: pointAt(segment, (last + 1) * cellSize),
});

export const spanning = (pieces: readonly Pieces[]): Pieces | null =>
  pieces.length === 0
    ? null
    : [Math.min(...pieces.map(([first]) => first)), Math.max(...pieces.map(([, last]) => last))];

export const eachOf = ([first, last]: Pieces): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
