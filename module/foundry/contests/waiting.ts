import type { TrueContest, TrueContests } from "../../../schemas/wire/messages.ts";
import { notify, t } from "../basics/text.ts";

/** At the bound nothing is rolled or posted, and the Keyhole tab may be closed. One notice stands for a group. */
export function announceWaiting(known: ReadonlyMap<string, TrueContest>, { contests }: TrueContests): void {
  const waiting = contests.filter(({ id, step }) => step === "deciding" && known.get(id)?.step !== step);
  for (const name of new Set(waiting.map(({ opponent }) => opponent.name)))
    notify("warn", t("waitsAtTheBound", { name }));
}
