// All that a player's browser says of its own check. Every browser gets it, so it is fixed words and nothing else.

const TITLES = {
  documents: "Local tokens and doors load whole",
  monsters: "A monster's token is not the player's",
  doors: "A local door has a control, and a click on it becomes an intent",
  layer: "The layer's pixels reach the canvas",
} as const;
export type PlayerAssumption = keyof typeof TITLES;
export const PLAYER_ASSUMPTIONS = Object.keys(TITLES) as PlayerAssumption[];

const WORDS = {
  pass: "pass",
  fail: "FAIL",
  fixture: "not checked, for want of a fixture",
  waiting: "not checked yet",
  "no-canvas": "not checked, as the canvas is turned off",
} as const;
export type Verdict = keyof typeof WORDS;
export type Verdicts = Readonly<Record<PlayerAssumption, Verdict>>;

/** From anything at all. Whatever is not one of the words counts as not checked yet. */
export function verdictsIn(said: unknown): Verdicts {
  const verdictOn = (name: string): string =>
    Object.keys(WORDS).find((word) => word === (said as Partial<Record<string, unknown>> | null)?.[name]) ?? "waiting";
  return Object.fromEntries(PLAYER_ASSUMPTIONS.map((name) => [name, verdictOn(name)])) as Verdicts;
}

/** For the report, so it is English. */
export function reportOn(player: string, verdicts: Verdicts | undefined): string[] {
  if (verdicts === undefined) return [`Player ${player}: no report`];
  const lines = PLAYER_ASSUMPTIONS.map((name, index) => `P${index + 1} ${WORDS[verdicts[name]]}: ${TITLES[name]}`);
  return [`Player ${player}, by their browser's own word:`, ...lines];
}
