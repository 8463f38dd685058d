// Contests hold all that their rolls need, so they outlive their tokens and scenes. These shapes are stored.
import type {
  Alteration,
  Check,
  Defence,
  Difficulty,
  Duty,
  Figure,
  Investigator,
  Manner,
  Move,
  Outcome,
  Policy,
  Proposal,
  Push,
  Rules,
  Step,
  SuccessLevel,
  TrueHarm,
} from "../../../schemas/wire/messages.ts";
import { DEFAULT_RULES } from "../rules/cartridges.ts";
import type { Throw } from "../rules/d100.ts";

export type SideIndex = 0 | 1;
export const SIDES = [0, 1] as const;
export const otherThan = (side: SideIndex): SideIndex => (side === 0 ? 1 : 0);

export interface Side {
  readonly figure: Figure;
  readonly lineage: string;
  /** There are several until the side's player has chosen a defence. */
  readonly moves: readonly Move[];
  /** What they chose among, in case their manoeuvre proves impossible. */
  readonly choices: readonly Move[];
  /** The players on this side who know of the contest. */
  readonly audience: readonly string[];
  readonly thrown: Throw | null;
  /** The checks that Luck would buy, while its player has yet to choose. */
  readonly offers: readonly Check[];
  readonly bought: Check | null;
}

export interface ContestResult {
  /** For the caller. */
  readonly outcome: Outcome;
  /** The policy in force when it was resolved. */
  readonly policy: Policy;
  /** What each side suffered. */
  readonly harms: readonly [TrueHarm | null, TrueHarm | null];
  readonly sanityLost: number | null;
}

export interface Contest {
  readonly id: string;
  /** The id of the first of those that share the opposition's die. */
  readonly group: string;
  readonly hasCard: boolean;
  readonly isPosted: boolean;
  readonly rules: Rules;
  readonly manner: Manner;
  readonly step: Step;
  readonly sides: readonly [Side, Side];
  readonly difficulty: Difficulty;
  readonly losses: readonly [passed: string, failed: string];
  /** The world's policy when it was called, unless the keeper gave another. */
  readonly policy: Policy;
  readonly isOutmatched: boolean;
  readonly result: ContestResult | null;
  readonly downgraded: SuccessLevel | null;
  readonly openTo: "nobody" | "participants" | "table";
  readonly push: Push | null;
  /** The allowances that it drew on, which a declassification gives back. */
  readonly charged: readonly string[];
  /** The players who have asked for it to be open. */
  readonly askedBy: readonly string[];
}

export interface ContestBook {
  /** Counts events, so that a reader need not look through every contest. */
  changes: number;
  rules: Rules;
  policy: Policy;
  proposals: readonly Proposal[];
  readonly contests: Map<string, Contest>;
  /** By mark. */
  readonly lineages: Map<string, string>;
  /** For each hidden rating that closed contests have tried, the minutes of play until its allowance is full. */
  readonly minutesToRefill: Map<string, number>;
  /** The allowances that the keeper has waived, and until which tick. */
  readonly waivers: Map<string, number>;
  /** The rounds that the keeper has advanced, the latest last, and the actions that each figure has left in that one. */
  rounds: readonly string[];
  actions: ReadonlyMap<string, number>;
  duties: readonly Duty[];
  dutiesMade: number;
  /** By actor. */
  readonly sheets: Map<string, Investigator>;
  alterations: readonly Alteration[];
}

export const emptyBook = (): ContestBook => ({
  changes: 0,
  rules: DEFAULT_RULES,
  policy: "net-outcome",
  proposals: [],
  contests: new Map(),
  lineages: new Map(),
  minutesToRefill: new Map(),
  waivers: new Map(),
  rounds: [],
  actions: new Map(),
  duties: [],
  dutiesMade: 0,
  sheets: new Map(),
  alterations: [],
});

const NO_MOVE: Move = { tactic: "nothing" };

export const moveOf = ({ moves }: Side): Move => (moves.length === 1 ? moves[0]! : NO_MOVE);

/** With Luck, if any was spent. */
export const checkOn = ({ thrown, bought }: Side): Check | undefined => bought ?? thrown?.check;

export const luckSpentBy = ({ thrown, bought }: Side): number => (bought ? thrown!.check.roll - bought.roll : 0);

export function isJammed({ manner, sides: [caller] }: Contest): boolean {
  const from = moveOf(caller).weapon?.malfunction ?? 0;
  return manner === "firearm" && from > 0 && (caller.thrown?.check.roll ?? 0) >= from;
}

export const defencesOf = ({ moves }: Side): Defence[] =>
  (moves.length > 1 ? moves : []).map(({ tactic, ability, weapon }) => ({
    tactic,
    name: weapon?.name ?? ability?.name ?? "",
    rating: ability?.value ?? 0,
  }));

export const groupOf = ({ contests }: ContestBook, { group }: Contest): Contest[] =>
  [...contests.values()].filter((each) => each.group === group);
