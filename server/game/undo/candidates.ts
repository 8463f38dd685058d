// Which reveal is the last, and what goes with it when it is undone.
import { middleOf } from "../../../geometry/basics/point.ts";
import { TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import type { UndoableAct, Witness } from "../../../schemas/wire/messages.ts";
import { isReveal, type Act } from "../knowledge/acts.ts";
import type { Pose } from "../scene/model.ts";
import { sceneOfStage, wallOn, type Stage } from "../truth/state.ts";
import type { World } from "../world/world.ts";

/** Players walk on while a keeper sees a slip and reaches for the button, so the keeper's own acts count as this much later. */
const KEEPERS_LEAD_TICKS = 30 * TICKS_PER_SECOND;
const OFFERED = 6;

export interface UndoPlan {
  readonly stage: Stage;
  /** The act itself, and then those that rest on it. */
  readonly acts: readonly Act[];
  /** Where tokens go back to. */
  readonly poses: ReadonlyMap<string, Pose>;
}

const rankOf = ({ tick, by }: Act): number => tick + (by === null ? KEEPERS_LEAD_TICKS : 0);
const isMovement = ({ type }: Act): boolean => type === "move" || type === "walk";

/** Null if the act is forgotten, or all that it changed has left the stage. */
export function planUndo({ truth, knowledge }: World, id: number): UndoPlan | null {
  const first = knowledge.acts.find((act) => act.id === id);
  const stage = first && truth.stages.get(first.stage);
  if (!first || !stage) return null;
  const isThere = (token: string): boolean => stage.tokens.has(token) && !stage.leaving.has(token);
  const remains =
    first.tokens.some((token) => isThere(token.id)) || first.doors.some((door) => wallOn(stage, door.id)?.door);
  if (!remains && first.type !== "map") return null;

  /** By token: the earliest act that is undone for it, and where that found it. */
  const rewound = new Map<string, { since: number; was: Pose }>();
  const rewind = (token: string, since: number, was: Pose): void => {
    if (isThere(token) && stage.floors.has(was.level) && since < (rewound.get(token)?.since ?? Infinity))
      rewound.set(token, { since, was });
  };
  const restsOn = (act: Act, undone: ReadonlySet<Act>): boolean => {
    const carried = [...rewound].filter(([, { since }]) => since <= act.id).map(([token]) => stage.tokens.get(token)!);
    if (isMovement(act)) return act.tokens.some((token) => carried.some((each) => each.id === token.id));
    if (act.type !== "door") return false;
    const isSameDoor = (other: Act): boolean =>
      other.id < act.id && other.doors.some((door) => act.doors.some((own) => own.id === door.id));
    return carried.some(({ owners }) => owners.includes(act.by!)) || [...undone].some(isSameDoor);
  };
  // Other acts that nobody saw are dropped when the next one begins, so to follow them would tell of that one.
  const candidates = knowledge.acts.filter((act) => act.stage === stage.id && (isReveal(act) || act.type === "walk"));
  // A set's iterator takes in what is added meanwhile.
  const undone = new Set([first]);
  for (const act of undone) {
    if (isMovement(act)) for (const token of act.tokens) rewind(token.id, act.id, token.was);
    for (const crossing of act.crossings) rewind(crossing.id, crossing.walk, crossing.was);
    for (const other of candidates) if (restsOn(other, undone)) undone.add(other);
  }
  return { stage, acts: [...undone], poses: new Map([...rewound].map(([token, { was }]) => [token, was])) };
}

export function describePlan({ truth }: World, { stage, acts, poses }: UndoPlan): UndoableAct {
  const { id, at, type, by, tokens, doors } = acts[0]!;
  const nameOf = (player: string): string => truth.players.get(player)?.name ?? player;
  const namesOf = (ids: readonly string[]): string[] => ids.flatMap((token) => stage.tokens.get(token)?.name ?? []);
  const witnesses = [...new Set(acts.flatMap((act) => [...act.witnesses.keys()]))].map((player): Witness => {
    const all = acts.flatMap((act) => act.witnesses.get(player) ?? []);
    return {
      name: nameOf(player),
      sawMap: type === "map" || all.some(({ floors }) => [...floors.values()].some(({ cells }) => !cells.isEmpty)),
      sawDoor: all.some(({ sawDoor }) => sawDoor),
      tokens: [...new Map(all.flatMap((each) => each.tokens).map((token) => [token.id, token.name])).values()],
      wasConnected: all.some(({ wasConnected }) => wasConnected),
    };
  });
  const subjects = tokens.map((token) => token.id);
  return {
    id,
    at,
    stage: stage.id,
    scene: sceneOfStage(stage).name,
    type,
    by: by === null ? undefined : nameOf(by),
    tokens: namesOf(subjects),
    followers: namesOf([...poses.keys()].filter((token) => !subjects.includes(token))),
    place: doors[0] && middleOf(doors[0].place),
    witnesses,
  };
}

/** The last reveal first. */
export function undoableIn(world: World): UndoableAct[] {
  const offered: UndoableAct[] = [];
  for (const { id } of world.knowledge.acts
    .filter(isReveal)
    .sort((one, other) => rankOf(other) - rankOf(one) || other.id - one.id)) {
    const plan = planUndo(world, id);
    if (plan && offered.push(describePlan(world, plan)) === OFFERED) break;
  }
  return offered;
}
