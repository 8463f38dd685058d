// What an arrow key means while the token is still on its way: one more square from the end of the presses so far.
import { samePoint, type Point } from "../../../geometry/basics/point.ts";
import type { Intent } from "../../../schemas/wire/messages.ts";
import { gap, rounded } from "./pace.ts";
import type { FindStop, Prediction } from "./prediction.ts";

export type Walk = Extract<Intent, { kind: "Walk" }>;

export interface Press {
  /** From one grid space to the next. */
  readonly by: Point;
  /** Where the token would stand on the grid space nearest to a point. */
  readonly snap: (point: Point) => Point;
  /** The key is repeating. */
  readonly isHeld: boolean;
}

/** In grid squares still to go, above which a press is dropped. A held key must not run on once it is let go. */
const BACKLOG_MAX = { held: 0.75, tapped: 5 };

/** In grid squares: a wall is sure only to a line that goes this far past it. */
const PAST = 1 / 8;

interface Ground {
  readonly square: number;
  readonly findStop: FindStop;
}

/**
 * The space that a token stands in, and the one that a press takes it to. It stands in the nearest, unless a wall in
 * view keeps it from that one's centre. Steps along the wall would then all be aimed into it.
 */
function stepFrom(point: Point, { by, snap }: Press, { square, findStop }: Ground): { space: Point; next: Point } {
  const nextTo = ({ x, y }: Point): Point => snap({ x: x + by.x, y: y + by.y });
  const nearest = snap(point);
  if (samePoint(nearest, point)) return { space: nearest, next: nextTo(nearest) };
  const onward = (from: Point, squares: number): Point => {
    const share = (squares * square) / gap(point, nearest);
    return rounded({ x: from.x + (nearest.x - point.x) * share, y: from.y + (nearest.y - point.y) * share });
  };
  const isOpen = (to: Point): boolean => findStop([point, onward(to, PAST)]) === null;
  const space = isOpen(nearest) ? nearest : snap(onward(nearest, -1));
  return { space, next: isOpen(nextTo(nearest)) || !isOpen(nextTo(space)) ? nextTo(nearest) : nextTo(space) };
}

/** `before` is the press that the prediction is following, if it is following one. Null if this one is dropped. */
export function waypointsFor(
  press: Press,
  from: { authority: Point; prediction: Prediction | null; before: Press | undefined },
  ground: Ground,
): Point[] | null {
  const { authority, prediction, before } = from;
  if (!prediction || !before) return [stepFrom(prediction?.at ?? authority, press, ground).next];
  const { at, route, isBarred } = prediction;
  const backlog = route.reduce((sum, point, index) => sum + gap(route[index - 1] ?? at, point), 0);
  if (backlog > BACKLOG_MAX[press.isHeld ? "held" : "tapped"] * ground.square) return null;
  const end = route.pop()!;
  const { space, next } = stepFrom(end, press, ground);
  // The authority cannot be past the last walk's end, so naming it again keeps the corner and never turns it back.
  const isCorner = !samePoint(press.by, before.by) && !(isBarred && samePoint(at, end));
  return [...route, ...(isCorner ? [space] : []), next];
}
