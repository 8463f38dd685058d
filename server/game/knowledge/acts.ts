// What was lately done on a stage, how things stood before, and who learned what by it: all that an undo needs.
// Events are stored, so a change to one needs an upgrade.
import type { Segment } from "../../../geometry/basics/point.ts";
import { unpackCells } from "../../../geometry/cells/cell-bytes.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import type { Edge } from "../../../geometry/cells/edges.ts";
import { TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import type { ActType, DoorState, Revealed } from "../../../schemas/wire/messages.ts";
import type { Pose } from "../scene/model.ts";
import type { RememberedDoor } from "./known-floor.ts";

export const REVEALS_KEPT = 20;

/** Fog may wait this long for its turn. An act that has shown nobody anything by then was no reveal. */
export const SETTLING_TICKS = 2 * TICKS_PER_SECOND;

export interface ActDetails {
  readonly stage: string;
  readonly type: ActType;
  /** Null for a keeper. */
  readonly by: string | null;
  /** Milliseconds since 1970. */
  readonly at: number;
  /** The tokens and doors that it changed, as they were before. */
  readonly tokens: readonly { readonly id: string; readonly was: Pose }[];
  readonly doors: readonly { readonly id: string; readonly place: Segment; readonly was: DoorState }[];
  /** The secrets that it revealed, each with only the players that it added. */
  readonly reveals: readonly Revealed[];
}

export interface SeenToken {
  readonly id: string;
  readonly name: string;
  readonly isFirstSight: boolean;
}

interface DoorSeen {
  readonly place: Segment;
  /** Null if it was new to them. */
  readonly was: RememberedDoor | null;
}

/** What a player learned of a floor's walls and doors. */
export interface SceneryGain {
  /** Known walls that gave way to a door, or to the gap where one stands open. */
  readonly wallsGone: Edge[];
  /** These two lie beside cells that were explored already, so they would outlast the loss of the new cells. */
  readonly wallsFound: Edge[];
  readonly doorsSeen: DoorSeen[];
}

/** All that one act showed a player of one floor in one tick. */
export interface Finding<Cells = CellSet> extends SceneryGain {
  cells: Cells;
  readonly tokens: SeenToken[];
  sawDoor: boolean;
}

export const noScenery = (): SceneryGain => ({ wallsGone: [], wallsFound: [], doorsSeen: [] });

interface Witnessed {
  /** By level. */
  readonly floors: ReadonlyMap<string, SceneryGain & { readonly cells: CellSet }>;
  readonly tokens: readonly SeenToken[];
  readonly sawDoor: boolean;
  readonly wasConnected: boolean;
}

export interface Act extends ActDetails {
  readonly id: number;
  readonly tick: number;
  /** It is later than `tick` only for a walk. */
  readonly lastTick: number;
  /** The first walk by which each token has gone through its door. */
  readonly crossings: readonly { readonly id: string; readonly was: Pose; readonly walk: number }[];
  /** By player. An act that has any is a reveal. */
  readonly witnesses: ReadonlyMap<string, Witnessed>;
}

export type ActEvent = { act: number } & (
  | { kind: "ActBegun"; details: ActDetails }
  | { kind: "WalkWentOn" }
  | { kind: "DoorCrossed"; crossing: Act["crossings"][number] }
  | ({ kind: "ActWitnessed"; player: string; level: string } & Finding<Uint8Array>)
  | { kind: "WitnessConnected"; player: string }
  | { kind: "ActUndone" }
);

export interface Acts {
  /** Those that an undo may need, the oldest first. The list is replaced when any of them changes. */
  acts: readonly Act[];
  actsBegun: number;
}

const NOTHING_WITNESSED: Witnessed = { floors: new Map(), tokens: [], sawDoor: false, wasConnected: false };

export const isReveal = ({ witnesses }: Act): boolean => witnesses.size > 0;
export const concerns = ({ tokens }: ActDetails, token: string): boolean => tokens.some(({ id }) => id === token);

/** A walk may be long, so it is kept until its token does something else. */
function worthKeeping(acts: readonly Act[], next: ActDetails, tick: number): Act[] {
  const oldest = acts.filter(isReveal).at(-REVEALS_KEPT)?.id ?? 0;
  return acts.filter((act) => {
    if (isReveal(act)) return act.id >= oldest;
    if (act.type !== "walk") return tick - act.lastTick <= SETTLING_TICKS;
    return act.id >= oldest && (act.stage !== next.stage || !concerns(next, act.tokens[0]!.id));
  });
}

function withWitnessed(act: Act, player: string, change: (before: Witnessed) => Partial<Witnessed>): Act {
  const before = act.witnesses.get(player) ?? NOTHING_WITNESSED;
  return { ...act, witnesses: new Map(act.witnesses).set(player, { ...before, ...change(before) }) };
}

function withFinding(seen: Witnessed, found: Extract<ActEvent, { kind: "ActWitnessed" }>): Partial<Witnessed> {
  const { floors, tokens, sawDoor } = seen;
  const before = floors.get(found.level) ?? { cells: CellSet.EMPTY, ...noScenery() };
  const gain = {
    cells: before.cells.union(unpackCells(found.cells)),
    wallsGone: [...before.wallsGone, ...found.wallsGone],
    wallsFound: [...before.wallsFound, ...found.wallsFound],
    doorsSeen: [...before.doorsSeen, ...found.doorsSeen],
  };
  return {
    floors: new Map(floors).set(found.level, gain),
    tokens: [...tokens, ...found.tokens],
    sawDoor: sawDoor || found.sawDoor,
  };
}

function changed(act: Act, event: Exclude<ActEvent, { kind: "ActBegun" }>, tick: number): Act[] {
  switch (event.kind) {
    case "WalkWentOn":
      return [{ ...act, lastTick: tick }];
    case "DoorCrossed":
      return [{ ...act, crossings: [...act.crossings, event.crossing] }];
    case "ActWitnessed":
      return [withWitnessed(act, event.player, (before) => withFinding(before, event))];
    case "WitnessConnected":
      return [withWitnessed(act, event.player, () => ({ wasConnected: true }))];
    case "ActUndone":
      return [];
  }
}

export function applyActEvent(state: Acts, event: ActEvent, tick: number): void {
  if (event.kind === "ActBegun") {
    const begun = { ...event.details, id: event.act, tick, lastTick: tick, crossings: [], witnesses: new Map() };
    state.acts = [...worthKeeping(state.acts, begun, tick), begun];
    state.actsBegun = event.act;
  } else {
    const index = state.acts.findIndex(({ id }) => id === event.act);
    if (index >= 0) state.acts = state.acts.toSpliced(index, 1, ...changed(state.acts[index]!, event, tick));
  }
}

/** What a keeper showed of the map, and the player has now seen for themselves, is theirs whatever is undone. */
export function earnCells(
  state: Acts,
  { stage, player, level }: Record<"stage" | "player" | "level", string>,
  seen: CellSet,
): void {
  for (const act of state.acts) {
    const gain = act.type === "map" && act.stage === stage && act.witnesses.get(player)?.floors.get(level);
    if (!gain || !gain.cells.meets(seen)) continue;
    const rest = { ...gain, cells: gain.cells.without(seen) };
    state.acts = state.acts.with(
      state.acts.indexOf(act),
      withWitnessed(act, player, ({ floors }) => ({ floors: new Map(floors).set(level, rest) })),
    );
  }
}
