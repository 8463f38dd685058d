// What contests leave for a keeper's browser to do in Foundry, and what a figure can spend meanwhile: what their
// sheet was last said to have, less what duties have yet to take from it.
import type { Duty, Figure, Task, Weapon } from "../../../schemas/wire/messages.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import type { ContestEvent } from "../truth/contest-events.ts";
import { moveOf, type Contest, type ContestBook, type Side } from "../truth/contest-state.ts";

export const duty = ({ id }: Contest, task: Task, { figure }: Side, amount: number, item = ""): ContestEvent => ({
  kind: "DutyMade",
  duty: { contest: id, task, figure: figure.id, item, amount },
});

export const posting = (contest: string): ContestEvent => ({
  kind: "DutyMade",
  duty: { contest, task: "post", figure: "", item: "", amount: 0 },
});

/** A message in chat reaches every browser, and would tell an unaware player that something ran. */
const belongsInChat = ({ hasCard, manner, sides, openTo }: Contest): boolean =>
  hasCard &&
  (openTo === "table" ||
    (sides.some(({ audience }) => audience.length > 0) &&
      sides.every(
        (side, index) =>
          (manner === "sanity" && index === 1) ||
          side.figure.players.length === 0 ||
          sides.some(({ audience }) => side.figure.players.some((player) => audience.includes(player))),
      )));

/** A contest's card is posted when a player is first told of it, and no sooner. */
export function post({ contests }: ContestBook, id: string): ContestEvent[] {
  const contest = contests.get(id)!;
  return !contest.isPosted && belongsInChat(contest) ? [posting(id)] : [];
}

/** A duty whose mark is on the sheet has been taken from it already, though it is not confirmed yet. */
const owedBy = ({ duties }: ContestBook, { id }: Figure, task: Task, onSheet: string | undefined): Duty[] =>
  duties.filter(
    (duty) =>
      duty.figure === id && duty.task === task && duty.refusal === undefined && (!onSheet || duty.mark !== onSheet),
  );

/** Never more than they had when the contest was called. */
export function luckLeft(book: ContestBook, { rules }: Contest, figure: Figure): number {
  // A world's actor is noted by its id, and a token's own by its UUID.
  const sheet = book.sheets.get(figure.id.replace(/^Actor\./, ""));
  const noted = sheet?.pools.find(({ skill }) => skill === CARTRIDGES[rules].extended?.luckPool)?.value;
  if (noted === undefined) return figure.luck;
  const owed = owedBy(book, figure, "luck", sheet!.mark).reduce((sum, { amount }) => sum + amount, 0);
  return Math.max(0, Math.min(figure.luck, noted - owed));
}

export function roundsLeft(book: ContestBook, figure: Figure, { item, magazine }: Weapon): number {
  if (magazine === undefined) return Infinity;
  const fired = owedBy(book, figure, "fire", magazine.mark).filter((duty) => duty.item === item);
  const waiting = [...book.contests.values()].filter(
    ({ manner, step, sides: [caller] }) =>
      manner === "firearm" &&
      step === "deciding" &&
      caller.figure.id === figure.id &&
      moveOf(caller).weapon?.item === item,
  );
  return magazine.rounds - fired.length - waiting.length;
}
