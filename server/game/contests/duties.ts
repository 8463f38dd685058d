// What contests leave for a keeper's browser to do in Foundry.
import type { Task } from "../../../schemas/wire/messages.ts";
import { belongsInChat } from "./calling.ts";
import type { ContestEvent } from "../truth/contest-events.ts";
import type { Contest, ContestBook, Side } from "../truth/contest-state.ts";

export const duty = ({ id }: Contest, task: Task, { figure }: Side, amount: number, item = ""): ContestEvent => ({
  kind: "DutyMade",
  duty: { contest: id, task, figure: figure.id, item, amount },
});

export const posting = (contest: string): ContestEvent => ({
  kind: "DutyMade",
  duty: { contest, task: "post", figure: "", item: "", amount: 0 },
});

/** A contest's card is posted when a player is first told of it, and no sooner. */
export function post({ contests }: ContestBook, id: string): ContestEvent[] {
  const contest = contests.get(id)!;
  return !contest.isPosted && belongsInChat(contest) ? [posting(id)] : [];
}
