// A zone is a square block of the canvas, split by walls. Everything in a zone is heard from one fixed point of it.
import { floorDivide, type Fx } from "../basics/fixed.ts";
import { comparePoints, distanceSquared, type Point } from "../basics/point.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import type { Occluder } from "../walls/occluder.ts";

/** Odd, so that the block's centre is one of them. */
const SAMPLES_PER_SIDE = 9;
/** More than any canvas has. */
const SAMPLES_ACROSS = 2 ** 22;

// Doors divide zones even when open, so that a zone stays the same all game.
const divides = ({ move, sight, sound }: Occluder): boolean => [move, sight, sound].some(({ kind }) => kind !== "none");

interface Sample extends Point {
  readonly column: number;
  readonly row: number;
}

const nearestTo =
  (target: Point) =>
  (one: Point, other: Point): number =>
    distanceSquared(one, target) - distanceSquared(other, target) || comparePoints(one, other);

/**
 * The point of a source's zone that is nearest to the block's centre.
 * Null for a source walled into a space too small to hold a sample, such as a pillar.
 * `known` remembers zones, for one set of walls and one size of block.
 */
export function representativeOf(
  occluders: OccluderSet,
  source: Point,
  blockSide: Fx,
  known?: Map<number, Point>,
): Point | null {
  const joined = (from: Point, to: Point): boolean => !occluders.crossedBy(from, to).some(divides);
  const coordinate = (index: number): Fx => floorDivide((2 * index + 1) * blockSide, 2 * SAMPLES_PER_SIDE);
  const sample = (column: number, row: number): Sample => ({ column, row, x: coordinate(column), y: coordinate(row) });
  const around = ({ column, row }: Sample, reach: number): Sample[] => {
    const samples: Sample[] = [];
    for (let down = -reach; down <= reach; down++)
      for (let across = -reach; across <= reach; across++) samples.push(sample(column + across, row + down));
    return samples;
  };
  const blockOf = (index: number): number => floorDivide(index, SAMPLES_PER_SIDE);
  const sameBlock = (one: Sample, other: Sample): boolean =>
    blockOf(one.column) === blockOf(other.column) && blockOf(one.row) === blockOf(other.row);

  const indexOf = (value: Fx): number => floorDivide(value * SAMPLES_PER_SIDE, blockSide);
  const own = sample(indexOf(source.x), indexOf(source.y));
  // A sliver of a room that is too thin for a sample of its own block joins the zone next to it.
  const start = around(own, 2)
    .sort((one, other) => Number(sameBlock(other, own)) - Number(sameBlock(one, own)) || nearestTo(source)(one, other))
    .find((candidate) => joined(source, candidate));
  if (start === undefined) return null;

  const keyOf = ({ column, row }: Sample): number => row * SAMPLES_ACROSS + column;
  if (known?.has(keyOf(start))) return known.get(keyOf(start))!;
  const zone = new Map([[keyOf(start), start]]);
  for (const member of zone.values()) {
    for (const next of around(member, 1)) {
      if (sameBlock(next, start) && !zone.has(keyOf(next)) && joined(member, next)) zone.set(keyOf(next), next);
    }
  }
  const middle = (index: number): number => blockOf(index) * SAMPLES_PER_SIDE + (SAMPLES_PER_SIDE - 1) / 2;
  const { x, y } = [...zone.values()].sort(nearestTo(sample(middle(start.column), middle(start.row))))[0]!;
  const representative = { x, y };
  for (const key of zone.keys()) known?.set(key, representative);
  return representative;
}
