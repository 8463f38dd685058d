import { CellSet } from "../../../geometry/cells/cell-set.ts";

/** One advance asks three times in a row. To keep one for each player would keep views until they were costly to collect. */
let last = { before: CellSet.EMPTY, now: CellSet.EMPTY, gained: CellSet.EMPTY };

/** A step changes only the rim of a view, and what was in view is explored, so only this has to be looked up. */
export function newlyLit(before: CellSet, now: CellSet): CellSet {
  if (last.before !== before || last.now !== now) last = { before, now, gained: now.without(before) };
  return last.gained;
}
