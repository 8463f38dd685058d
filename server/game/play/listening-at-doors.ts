// An investigator with an ear to a door: one secret roll, which the keeper may let them push.
import { distance, samePoint, type Point } from "../../../geometry/basics/point.ts";
import { TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import type { Check, KeeperCommand } from "../../../schemas/wire/messages.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { Refusal } from "../../basics/refusal.ts";
import { CARTRIDGES } from "../rules/cartridges.ts";
import { ratingFor, rollCheck, succeeded, type Dice } from "../rules/d100.ts";
import { squares, type FloorScene, type Token } from "../scene/model.ts";
import type { TruthEvent } from "../truth/events.ts";
import { sceneOfStage, type Listening, type Truth } from "../truth/state.ts";

/** For this long the roll stands, and listening at that door again draws no die. */
const STANDS_TICKS = 10 * 60 * TICKS_PER_SECOND;
/** In squares: how far they may move and go on listening. */
const EAR_REACH = 1;

const listeningSet = (listening: Listening, tick: number): TruthEvent => ({ kind: "ListeningSet", listening, tick });

const roll = (truth: Truth, token: string, target: number, dice: Dice): Check =>
  rollCheck(CARTRIDGES[truth.rules], target, dice(token, "listening at a door"));

export function decideListening(
  truth: Truth,
  attempt: { player: string; stage: string; token: Token; door: Point },
  tick: number,
  dice: Dice,
): TruthEvent {
  const { player, stage, token, door } = attempt;
  const earlier = truth.listenings.find(
    (each) =>
      each.stage === stage &&
      each.token === token.id &&
      each.level === token.level &&
      samePoint(each.door, door) &&
      tick < each.untilTick,
  );
  const first = (): Omit<Listening, "stoodAt" | "players"> => ({
    id: truth.listeningsMade + 1,
    stage,
    level: token.level,
    token: token.id,
    name: token.name,
    door,
    check: roll(truth, token.id, ratingFor(token.ratings, CARTRIDGES[truth.rules].listening), dice),
    push: "unasked",
    told: "",
    untilTick: tick + STANDS_TICKS,
  });
  const players = [...new Set([...(earlier?.players ?? []), player])].filter((each) => token.owners.includes(each));
  return listeningSet({ ...(earlier ?? first()), stoodAt: token.at, players, isOver: false }, tick);
}

export const isAtTheDoor = (scene: FloorScene, { level, stoodAt }: Listening, token: Token): boolean =>
  token.level === level && distance(stoodAt, token.at) <= squares(scene, EAR_REACH);

/** A listening with the keeper's words on it lasts a while longer, so that the player can read them and walk on. */
export function decideEndings(truth: Truth, tick: number): TruthEvent[] {
  const goesOn = (listening: Listening): boolean => {
    const stage = truth.stages.get(listening.stage)!;
    const token = stage.tokens.get(listening.token);
    const isTheirs = token !== undefined && listening.players.some((player) => token.owners.includes(player));
    return listening.told !== "" || (isTheirs && isAtTheDoor(sceneOfStage(stage), listening, token));
  };
  return truth.listenings
    .filter((each) => !each.isOver && (tick >= (each.shownUntilTick ?? each.untilTick) || !goesOn(each)))
    .map((listening) => listeningSet({ ...listening, isOver: true }, tick));
}

export function decideAnswer(
  truth: Truth,
  command: Extract<KeeperCommand, { kind: "AnswerPush" | "TellListener" | "DismissListening" }>,
  tick: number,
  dice: Dice,
): TruthEvent {
  const before = truth.listenings.find(({ id }) => id === command.listening);
  if (before === undefined) throw new Refusal(because("notListening"));
  if (command.kind === "DismissListening") return listeningSet({ ...before, isOver: true }, tick);
  if (command.kind === "TellListener") {
    const told = [before.told, command.text].filter(Boolean).join("\n");
    return listeningSet({ ...before, told, isOver: false, shownUntilTick: tick + STANDS_TICKS }, tick);
  }
  if (before.push !== "asked") throw new Refusal(because("notPushing"));
  // The player does not know that they succeeded, and must not lose by asking.
  const check =
    command.allow && !succeeded(before.check) ? roll(truth, before.token, before.check.target, dice) : before.check;
  return listeningSet({ ...before, check, push: command.allow ? "granted" : "refused" }, tick);
}
