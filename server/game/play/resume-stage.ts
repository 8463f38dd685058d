// A scene that is protected again gets a new stage, which takes up what play had left on its last one.
import { FX_PER_PIXEL, TOLERANCE, type Fx } from "../../../geometry/basics/fixed.ts";
import { distance, type Segment } from "../../../geometry/basics/point.ts";
import { movedSegment, scalesOf, type Resizing } from "../../../geometry/cells/resampling.ts";
import type { TruthEvent } from "../truth/events.ts";
import { isHiddenAgain, wallOn, type Stage } from "../truth/state.ts";

/** It does not use `RevealSet`, which would tell a player where a door is now. */
export function decideResumption(last: Stage, stage: Stage): TruthEvent {
  const reveals = last.reveals.filter(({ secret, id }) =>
    secret === "door"
      ? wallOn(stage, id) !== undefined
      : stage.tokens.has(id) && !isHiddenAgain(last.tokens.get(id), stage.tokens.get(id)!),
  );
  const gaits = [...last.gaits].flatMap(([token, gait]) => (stage.tokens.has(token) ? { token, gait } : []));
  return { kind: "PlayResumed", stage: stage.id, reveals, gaits };
}

/** How far a wall that has moved with the map may be from where it should: it is tidied twice, and rounded. */
export const toleranceOf = (resizing: Resizing): Fx =>
  Math.ceil(TOLERANCE * Math.max(...scalesOf(resizing))) + TOLERANCE + FX_PER_PIXEL;

/** How far apart their ends are, whichever way round they were drawn. */
export const strayOf = (one: Segment, { a, b }: Segment): Fx =>
  Math.min(Math.max(distance(one.a, a), distance(one.b, b)), Math.max(distance(one.a, b), distance(one.b, a)));

/** Whether most of the walls that both stages have did not move with the map. */
export function isOutOfLine(last: Stage, stage: Stage, resizing: Resizing): boolean {
  const strays = [...last.floors.values()]
    .flatMap(({ occluders }) => occluders.all)
    .flatMap((old) => {
      const wall = wallOn(stage, old.id);
      return wall ? strayOf(wall, movedSegment(old, resizing)) : [];
    });
  return 2 * strays.filter((stray) => stray > toleranceOf(resizing)).length > strays.length;
}
