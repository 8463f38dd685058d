// Joins the worker of duties to Foundry, and to the rest of a keeper's browser.
import type { Duty } from "../../../../schemas/wire/messages.ts";
import { DutyWorker, type ClaimedDuty, type Job } from "../../../client/vault/duties.ts";
import { explain, inBackground, notify, t } from "../../basics/text.ts";
import { postingJob } from "../../contests/duties.ts";
import { protectionIdOn } from "../../platform/documents.ts";
import { onDrop, onReconnect, socket } from "../../platform/socket/socket.ts";
import { gameSystem } from "../../systems/current.ts";
import type { Keeper } from "../keeper.ts";
import { crossingJob, watchOpenScenes } from "./crossings.ts";
import { isPlayed, rereadSheets } from "./sheet-reports.ts";

/** The ids of the documents of one type that a duty's UUIDs go through. */
const idsIn = ({ figure, item }: Duty, type: "Scene" | "Actor"): string[] =>
  [figure, item].flatMap((uuid) => uuid.split(".").filter((_, index, parts) => parts[index - 1] === type));

/** A vaulted document that is missing may only be on its way, and one that is shown may not be saved. */
async function isReadyFor(keeper: Keeper, duty: Duty): Promise<boolean> {
  await keeper.settled();
  const [scenes, actors] = [idsIn(duty, "Scene"), idsIn(duty, "Actor")];
  const holding = keeper.replica.active.filter(
    (each) => scenes.includes(each.scene) || actors.some((id) => each.actors.includes(id)),
  );
  const isWritable = (protection: string): boolean => keeper.whyFrozen(protection) === null;
  const protectionIds = scenes.flatMap((id) => protectionIdOn(id) ?? []);
  return (
    protectionIds.every(isWritable) &&
    (holding.length === 0 || (holding.some(({ id }) => isWritable(id)) && keeper.replica.unsavedCount === 0))
  );
}

function jobFor(keeper: Keeper, duty: ClaimedDuty): Job {
  if (duty.task === "post") return postingJob(duty);
  // What is in a protected scene comes from the vault, which misses nothing.
  const openScene = idsIn(duty, "Scene").find((id) => protectionIdOn(id) === undefined);
  return {
    reread: () => rereadSheets(keeper.mirror, idsIn(duty, "Actor"), openScene),
    ...(duty.task === "cross"
      ? crossingJob((command) => keeper.command(command), duty)
      : gameSystem().sheets.jobFor(duty)),
  };
}

function nameIn({ table }: Keeper, { contest, figure }: Omit<Duty, "id">): string {
  if (figure === "") return "";
  const { caller, opponent } = table.contests.get(contest) ?? {};
  const named =
    [caller, opponent].find((side) => side?.figure === figure) ?? (fromUuidSync(figure) as { name: string } | null);
  return named?.name ?? t("aShape");
}

export const describeDuty = (keeper: Keeper, duty: Omit<Duty, "id">): string =>
  t(`toDo-${duty.task}`, { name: nameIn(keeper, duty), count: duty.amount });

export const describeRefusal = (keeper: Keeper, duty: Duty): string =>
  t(`duty-${duty.task}`, { name: nameIn(keeper, duty), count: duty.amount, reason: duty.refusal! });

export const dutiesOf = (keeper: Keeper): DutyWorker =>
  new DutyWorker({
    command: (command) => keeper.command(command),
    isConnected: () => keeper.isReady && keeper.frozenBy === null && socket().connected,
    isReadyFor: (duty) => isReadyFor(keeper, duty),
    jobFor: (duty) => jobFor(keeper, duty),
    newMark: () => foundry.utils.randomID(),
    onChange: () => keeper.changed(),
    explain,
    onRefused: (duty) => notify("error", describeRefusal(keeper, duty)),
  });

export function startDuties(keeper: Keeper): void {
  const { duties, mirror } = keeper;
  onDrop(() => duties.noteFoundryDrop());
  onReconnect(() => {
    // The authority judges a spend by what this tab tells it of the sheets.
    const played = game.actors.filter(isPlayed).map(({ id }) => id);
    inBackground(rereadSheets(mirror, played));
    duties.wake();
  });
  watchOpenScenes(mirror, (crossing) => {
    if (keeper.hasCredential && !keeper.isOtherWorld) duties.askCrossing(crossing);
  });
}
