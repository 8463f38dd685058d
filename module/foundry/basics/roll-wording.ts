// How a roll is put into words.
import { t } from "./text.ts";

/** Adds the bonus or penalty dice, and the Luck that was spent. */
export function withDice(roll: string, dice: number, luck: number): string {
  const notes = [...(dice === 0 ? [] : [t(`with${dice as 1}`)]), ...(luck > 0 ? [t("withLuck", { count: luck })] : [])];
  return notes.length === 0 ? roll : t("rollWith", { roll, notes });
}
