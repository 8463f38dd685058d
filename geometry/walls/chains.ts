// A secret door in a slanted wall has rounded ends that lie a little off the wall's line, and the kink would show.
// So while it is closed, it and the walls on either side of it count as one straight wall.
import { TOLERANCE } from "../basics/fixed.ts";
import { dot, minus, samePoint, type Point } from "../basics/point.ts";
import { isWithin } from "../basics/predicates.ts";
import { endingAt } from "./joints.ts";
import { restrictAlike, SENSES, type Occluder } from "./occluder.ts";
import { WallGrid } from "./wall-grid.ts";

export interface Chain {
  readonly members: readonly Occluder[];
  /** In order, one more than the members. */
  readonly joints: readonly Point[];
}

export const otherEnd = ({ a, b }: Occluder, end: Point): Point => (samePoint(a, end) ? b : a);

const isClosedSecretDoor = ({ door }: Occluder): boolean => door !== null && door.secret && door.state !== "open";

const areAlike = (one: Occluder, other: Occluder): boolean =>
  SENSES.every((sense) => restrictAlike(one[sense], other[sense])) &&
  one.acoustic === other.acoustic &&
  one.optic === other.optic;

/** The side that it stops, walking along it from one of its ends. */
function stopsFrom({ a, stops }: Occluder, start: Point): Occluder["stops"] {
  if (stops === "both" || samePoint(a, start)) return stops;
  return stops === "left" ? "right" : "left";
}

const reversed = ({ members, joints }: Chain): Chain => ({
  members: members.toReversed(),
  joints: joints.toReversed(),
});

function isStraight(joints: readonly Point[]): boolean {
  const line = { a: joints[0]!, b: joints.at(-1)! };
  const goesOn = (joint: Point, index: number): boolean => dot(minus(joint, joints[index]!), minus(line.b, line.a)) > 0;
  return joints.every((joint) => isWithin(TOLERANCE, joint, line)) && joints.slice(1).every(goesOn);
}

/** Each closed secret door that has a like wall in line with it, with those walls. `known` is their grid. */
export function chainsOf(occluders: readonly Occluder[], known?: WallGrid): Chain[] {
  const doors = occluders.filter(isClosedSecretDoor);
  if (doors.length === 0) return [];
  const grid = known ?? new WallGrid(occluders);
  const taken = new Set<Occluder>();

  function extended(chain: Chain): Chain {
    const [last, start, end] = [chain.members.at(-1)!, chain.joints.at(-2)!, chain.joints.at(-1)!];
    const next = endingAt(occluders, grid, end).find(
      (wall) =>
        !taken.has(wall) &&
        // Past a plain wall only another secret door is taken on, so a plain wall's own corners stay as they are.
        (isClosedSecretDoor(wall) || (wall.door === null && isClosedSecretDoor(last))) &&
        areAlike(wall, last) &&
        stopsFrom(wall, end) === stopsFrom(last, start) &&
        isStraight([...chain.joints, otherEnd(wall, end)]),
    );
    if (next === undefined) return chain;
    taken.add(next);
    return extended({ members: [...chain.members, next], joints: [...chain.joints, otherEnd(next, end)] });
  }

  return doors.flatMap((door) => {
    if (taken.has(door)) return [];
    taken.add(door);
    const chain = extended(reversed(extended({ members: [door], joints: [door.a, door.b] })));
    return chain.members.length > 1 ? [chain] : [];
  });
}

export function wallOf({ members: [first], joints }: Chain): Occluder {
  return { ...first!, a: joints[0]!, b: joints.at(-1)!, stops: stopsFrom(first!, joints[0]!), door: null };
}
