// One tick, up to the commit: decide the requests, perceive the result, and decide the consequences.
import type { Intent, IntentResult, KeeperReply } from "../../schemas/messages.ts";
import { TICKS_PER_SLOT } from "../../schemas/quantities.ts";
import { learnByEar } from "../knowledge/listening.ts";
import { endSilentEpisodes } from "../knowledge/noticing.ts";
import { learnByNpcEyes, TICKS_PER_GLANCE } from "../knowledge/npcs.ts";
import { showStages } from "../knowledge/seating.ts";
import { learnBySight } from "../knowledge/seeing.ts";
import { learnOfSlot } from "../knowledge/slots.ts";
import { Census } from "../perception/census.ts";
import { emissionsOf } from "../perception/emissions.ts";
import { carryOver } from "../record/carrying-over.ts";
import { Chronicler, type Attendance } from "../record/chronicler.ts";
import { undoReveal } from "../record/undo.ts";
import { attempt, Refusal } from "../refusal.ts";
import { decideCommand, type RoomCommand } from "../room/commands.ts";
import type { RoomEvent } from "../room/events.ts";
import { decideEndings } from "../room/listenings.ts";
import { decideSteps } from "../room/walking.ts";
import type { Dice } from "../rules/d100.ts";
import type { FogBudget } from "./fog-budget.ts";
import { carryOutIntent } from "./intents.ts";
import { senderOf } from "./receipts.ts";
import type { TickRecord, World } from "./world.ts";

export type RoomRequest = { readonly id: number } & (
  { readonly command: RoomCommand } | { readonly player: string; readonly stage: string; readonly intent: Intent }
);

export interface TickInput {
  readonly tick: number;
  /** What has happened outside the room: in the vault, and on the clock. */
  readonly news: readonly RoomEvent[];
  readonly requests: readonly RoomRequest[];
  readonly dice: Dice;
  readonly budget: FogBudget;
  /** Look even though nothing happens, as in the first tick of a scene. */
  readonly lookAfresh: boolean;
  /** Without it, nobody is connected. */
  readonly isWatching?: Attendance;
}

/** Only a keeper is ever given a refusal in words. */
export type Answer = IntentResult | Refusal | Pick<KeeperReply, "undone">;

const TOUCH_EVERY_STAGE: readonly RoomEvent["kind"][] = [
  "RosterSet",
  "PartySet",
  "PoolingSet",
  "ActorsSet",
  "UploadNoted",
  "PlayersSent",
];

function decide(recorder: Chronicler, request: RoomRequest, dice: Dice): Answer {
  const { room } = recorder.world;
  const sender = senderOf(request);
  if (room.carriedOut.get(sender)?.includes(request.id)) return "done";
  const answer = attempt((): Answer => {
    if ("intent" in request) {
      const { player, stage, intent } = request;
      return recorder.inTheNameOf(player, () => carryOutIntent(recorder, player, stage, intent, dice));
    }
    if (request.command.kind === "UndoReveal") return { undone: undoReveal(recorder, request.command.revelation) };
    recorder.happen(decideCommand(room, request.command, recorder.record.tick, dice));
    return "done";
  });
  const isDone = typeof answer === "string" ? answer === "done" : !(answer instanceof Refusal);
  if (isDone) recorder.happen([{ kind: "RequestCarriedOut", sender, id: request.id }]);
  return answer;
}

/** Changes the world. Nothing of it may be disclosed until the record is committed. */
export function runTick(world: World, input: TickInput): { record: TickRecord; answers: Answer[] } {
  const { room, knowledge } = world;
  const { tick, dice } = input;
  const recorder = new Chronicler(world, tick, input.isWatching ?? (() => false));
  const { happened, learned } = recorder.record;

  recorder.happen(input.news);
  for (const event of input.news) if (event.kind === "StageOpened") carryOver(recorder, event.stage);
  const answers = input.requests.map((request) => decide(recorder, request, dice));
  recorder.happen(decideSteps(room, dice));
  recorder.happen(decideEndings(room, tick));

  if (happened.length > 0) recorder.learn(showStages(room, knowledge));
  const hasAllChanged = happened.some(({ kind }) => TOUCH_EVERY_STAGE.includes(kind));
  for (const stage of room.stages.values()) {
    const hasChanged = [...happened, ...learned].some((event) => "stage" in event && event.stage === stage.id);
    const pace = input.budget.paceOn(stage.id, room.players.size, tick);
    const isWorthALook = input.lookAfresh || hasAllChanged || hasChanged || pace.isDue();
    if (!isWorthALook && tick % TICKS_PER_GLANCE !== 0 && tick % TICKS_PER_SLOT !== 0) continue;
    const moment = { room, stage, census: new Census(room, stage), knowledge, tick, dice };
    if (isWorthALook) recorder.learn(learnBySight(room, stage, knowledge, pace, moment.census));
    recorder.learn(learnByNpcEyes(moment, happened));
    if (happened.some(({ kind }) => kind === "FloorSet")) recorder.learn(endSilentEpisodes(moment));
    for (const emission of emissionsOf(room, stage, happened, tick)) recorder.learn(learnByEar(moment, emission));
    recorder.learn(learnOfSlot(moment));
  }
  recorder.close();
  return { record: recorder.record, answers };
}
