// What contests leave for a keeper's browser to do in chat, and the dice that it shows.
import type { TrueContest, TrueContests } from "../../../schemas/wire/messages.ts";
import type { ClaimedDuty, Job } from "../../client/vault/duties.ts";
import { MODULE } from "../basics/settings.ts";
import { t } from "../basics/text.ts";
import { anotherUserId, applyLocally } from "../platform/socket/local-writes.ts";
import { readStoredDocument } from "../platform/storage/database.ts";
import { showThrow } from "./dice-so-nice.ts";

/** Every browser gets this message, so it holds the contest's id and nothing else. Its own id is the mark. */
export const postingJob = ({ contest, mark }: ClaimedDuty): Job => ({
  async reread() {
    const stored = await readStoredDocument("ChatMessage", mark);
    if (stored && !game.messages.has(mark))
      await applyLocally(anotherUserId(), "ChatMessage", "create", null, [stored]);
  },
  isDone: () => game.messages.has(mark),
  async write() {
    const message = { _id: mark, content: "", speaker: { alias: t("title") }, flags: { [MODULE]: { contest } } };
    await ChatMessage.create(message as never, { keepId: true });
  },
});

/** A keeper may know both sides' dice. */
export function showNewDice(known: ReadonlyMap<string, TrueContest>, { contests }: TrueContests): void {
  for (const contest of contests) {
    const before = known.get(contest.id);
    if (before?.caller.check && (contest.push !== "granted" || before.push === "granted")) continue;
    for (const { check, tens, luckSpent } of [contest.caller, contest.opponent])
      if (check) void showThrow(tens, (check.roll + luckSpent) % 10);
  }
}
