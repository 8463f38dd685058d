import { floorDivide, integerRoot, roundDivide, type Fx } from "./fixed.ts";

export interface Point {
  readonly x: Fx;
  readonly y: Fx;
}

export interface Segment {
  readonly a: Point;
  readonly b: Point;
}

/** Includes its edges. */
export interface Box {
  readonly minX: Fx;
  readonly minY: Fx;
  readonly maxX: Fx;
  readonly maxY: Fx;
}

export const minus = (p: Point, q: Point): Point => ({ x: p.x - q.x, y: p.y - q.y });
export const cross = (u: Point, v: Point): number => u.x * v.y - u.y * v.x;
export const dot = (u: Point, v: Point): number => u.x * v.x + u.y * v.y;
/** From a segment's line, times its length. It is positive to the right on screen, walking from `a` to `b`. */
export const offsetFrom = ({ a, b }: Segment, point: Point): number => cross(minus(b, a), minus(point, a));

export const samePoint = (p: Point, q: Point): boolean => p.x === q.x && p.y === q.y;
/** Reading order. Sorting by it keeps an order from depending on anything but position. */
export const comparePoints = (p: Point, q: Point): number => p.y - q.y || p.x - q.x;

export const distanceSquared = (p: Point, q: Point): number => (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y);
export const distance = (p: Point, q: Point): Fx => integerRoot(distanceSquared(p, q));

export const middleOf = ({ a, b }: Segment): Point => ({ x: floorDivide(a.x + b.x, 2), y: floorDivide(a.y + b.y, 2) });

export const segmentsOf = (points: readonly Point[]): Segment[] =>
  points.slice(1).map((b, at) => ({ a: points[at]!, b }));

/** The point `length` along the way from one point to another, and no further than either. */
export function toward(from: Point, to: Point, length: Fx): Point {
  const whole = distance(from, to);
  if (length >= whole) return to;
  if (length <= 0) return from;
  return {
    x: from.x + roundDivide((to.x - from.x) * length, whole),
    y: from.y + roundDivide((to.y - from.y) * length, whole),
  };
}

export function widen(box: { minX: Fx; minY: Fx; maxX: Fx; maxY: Fx }, { x, y }: Point, margin: Fx): void {
  box.minX = Math.min(box.minX, x - margin);
  box.minY = Math.min(box.minY, y - margin);
  box.maxX = Math.max(box.maxX, x + margin);
  box.maxY = Math.max(box.maxY, y + margin);
}

/** Further out than any coordinate, and yet a small integer, which is quicker to store than Infinity. */
const BEYOND = 2 ** 29;

/** For no points, a box that meets nothing. */
export function boxAround(points: readonly Point[], margin: Fx = 0): Box {
  const box = { minX: BEYOND, minY: BEYOND, maxX: -BEYOND, maxY: -BEYOND };
  for (const point of points) widen(box, point, margin);
  return box;
}

/** By the tie rule, a point on its right or bottom edge lies outside it, beyond the end of any wall. */
export const canvasOf = ({ width, height }: { readonly width: Fx; readonly height: Fx }): Box => ({
  minX: 0,
  minY: 0,
  maxX: width - 1,
  maxY: height - 1,
});

export const boxContains = (box: Box, { x, y }: Point): boolean =>
  x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;

export const boxesMeet = (first: Box, second: Box): boolean =>
  first.minX <= second.maxX && second.minX <= first.maxX && first.minY <= second.maxY && second.minY <= first.maxY;

/** Whether a point lies in a box that is widened by a margin. */
export const isNearBox = (box: Box, { x, y }: Point, margin: Fx): boolean =>
  x + margin >= box.minX && x - margin <= box.maxX && y + margin >= box.minY && y - margin <= box.maxY;

/** The same for any part of the box round a segment. */
export const spansNearBox = (box: Box, { a, b }: Segment, margin: Fx): boolean =>
  Math.max(a.x, b.x) + margin >= box.minX &&
  Math.min(a.x, b.x) - margin <= box.maxX &&
  Math.max(a.y, b.y) + margin >= box.minY &&
  Math.min(a.y, b.y) - margin <= box.maxY;
