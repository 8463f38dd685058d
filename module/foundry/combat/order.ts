// The order of a fight, and the share of it that players may have.

export interface Contender {
  /** Settles a tie, the same way whoever else is in the fight. */
  readonly key: string;
  readonly speed: number;
  /** In the tracker that everyone shares. */
  readonly isListed: boolean;
}

export const inOrder = <Each extends Contender>(contenders: readonly Each[]): Each[] =>
  contenders.toSorted((one, other) => other.speed - one.speed || (one.key < other.key ? -1 : 1));

/** Foundry puts the highest first, so ranks count down to 1. The unlisted leave no gap. */
export function ranksOf<Each extends Contender>(contenders: readonly Each[]): Map<Each, number> {
  const listed = inOrder(contenders.filter(({ isListed }) => isListed));
  return new Map(listed.map((each, index) => [each, listed.length - index]));
}

/** With no players in the fight yet, nobody has seen it. */
export const isSeenByAll = (players: readonly string[], seenBy: readonly string[]): boolean =>
  players.length > 0 && players.every((player) => seenBy.includes(player));
