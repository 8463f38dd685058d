import { decode, encode } from "../../../schemas/wire/codec.ts";
import { CONSOLE, type KeeperCommand } from "../../../schemas/wire/messages.ts";
import { TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";
import type { Setup } from "../../game/play/setup.ts";
import { tokenNamed } from "../../game/truth/look-up.ts";
import { seededDice } from "../../host/world/dice.ts";
import { LiveWorld, type Connection } from "../../host/world/live-world.ts";
import { canvasLength, canvasPoint } from "../../game/scene/fields.ts";
import { systemClock } from "../../node/clock.ts";
import { memoryLog } from "../../ports/event-log.ts";
import { concerning } from "../files.ts";
import type { Step } from "./script.ts";

const CODA_SECONDS = 2;

export interface Delivery {
  readonly tick: number;
  readonly frame: Uint8Array;
}

function commandFor(step: Exclude<Step, { do: "wait" | "walk" }>): KeeperCommand {
  switch (step.do) {
    case "move":
      return { kind: "PlaceToken", stage: CONSOLE, token: step.token, to: canvasPoint(...step.to, "the destination") };
    case "door":
      return { kind: "SetDoor", stage: CONSOLE, wall: step.wall, state: step.state };
    case "sound":
      return { kind: "MakeSound", stage: CONSOLE, token: step.token, cue: step.cue, radius: canvasLength(step.radius) };
    case "contest":
      return { ...step, kind: "CallContest", stage: CONSOLE, contest: step.id, mutual: step.mutual ?? false };
    case "declassify":
      return { kind: "Declassify", contest: step.contest, toTable: false };
  }
}

/** Plays steps through the room that a server runs, with frames both ways. Returns what one player is sent. */
export function rehearse(setup: Setup, steps: readonly Step[], viewer: string, seed: string): Delivery[] {
  const players = setup.players.map(({ id }) => id);
  if (!players.includes(viewer)) {
    throw new Refusal(
      `no token has the player ${quoted(viewer)}; the players are ${players.map(quoted).join(", ") || "none"}`,
    );
  }
  const room = new LiveWorld({
    log: memoryLog(),
    vaultLog: memoryLog(),
    dice: seededDice(seed),
    clock: systemClock,
    firstTick: 0,
  });
  room.openScene(setup);

  let tick = 0;
  const deliveries: Delivery[] = [];
  const seats = new Map<string, { connection: Connection; requests: number }>();
  for (const player of players) {
    const connection = room.connect({ role: "player", player }, CONSOLE, (frame) => {
      if (player === viewer) deliveries.push({ tick, frame });
    });
    seats.set(player, { connection, requests: 0 });
  }
  // The keeper's request ids are the steps' indices, so a refusal can name its step.
  const keeper = room.connect({ role: "keeper" }, undefined, (frame) => {
    const { message } = decode("KeeperFrame", frame);
    if (message.kind === "KeeperReply" && message.refusal)
      throw new Refusal(`steps[${message.id}]: ${message.refusal.text}`);
  });

  function walk({ token, to }: Extract<Step, { do: "walk" }>): void {
    const [player] = tokenNamed(room.world.truth.stages.get(CONSOLE)!, token).owners;
    if (player === undefined) throw new Refusal(`the token ${quoted(token)} has no player to walk it; use "move"`);
    const seat = seats.get(player)!;
    const entity = room.world.knowledge.players.get(player)!.stages.get(CONSOLE)!.tokenAliases.get(token)!;
    const intent = { kind: "Walk", entity, waypoints: [canvasPoint(...to, "the destination")] } as const;
    // A player counts their own requests: a step's index would tell them of the keeper's.
    seat.connection.receive(encode("PlayerRequest", { id: ++seat.requests, intent }));
  }

  let seconds = 0;
  const runUntil = (end: number): void => {
    for (; tick < end; tick++) room.tick();
  };
  steps.forEach((step, index) => {
    if (step.do === "wait") {
      seconds += step.seconds;
      runUntil(Math.round(seconds * TICKS_PER_SECOND));
      return;
    }
    concerning(`steps[${index}]`, () => {
      if (step.do === "walk") walk(step);
      else keeper.receive(encode("KeeperRequest", { id: index, command: commandFor(step) }));
    });
  });
  runUntil(tick + CODA_SECONDS * TICKS_PER_SECOND + 1);
  return deliveries;
}
