// What has happened in a room. Events are stored, so a change to one needs a migration.
import type { Box } from "../../geometry/point.ts";
import type { ActorTraits, NoteUpload, FogAction, MapLoss, Pooling, Seat } from "../../schemas/messages.ts";
import type { PictureFile } from "../../schemas/pictures.ts";
import { REQUESTS_REMEMBERED } from "../requests.ts";
import { applyContestEvent, type ContestEvent } from "./contests/events.ts";
import { dropStaleCrossings, noteEntry, type RegionEntered } from "./notices.ts";
import { applyStageEvent, withActor, type StageEvent } from "./stage-events.ts";
import { settingOf, type Listening, type Player, type RoomState } from "./state.ts";

export type RoomEvent =
  | StageEvent
  | ContestEvent
  | { kind: "StageOpened"; stage: string }
  | { kind: "StageClosed"; stage: string }
  | { kind: "MapLossNoted"; stage: string; loss: MapLoss }
  | { kind: "RosterSet"; seats: readonly Seat[] }
  | { kind: "PartySet"; player: string; party: string }
  | { kind: "PoolingSet"; party: string; pooling: Pooling }
  | { kind: "ActorsSet"; actors: readonly ActorTraits[] }
  | { kind: "UploadNoted"; file: NoteUpload; replaced?: PictureFile }
  /** A null box is the whole floor. */
  | { kind: "FogChanged"; stage: string; level: string; players: readonly string[]; action: FogAction; box: Box | null }
  | { kind: "MapShared"; stage: string; from: string; player: string }
  /** `visited` is the scene's stage, if it is protected. */
  | { kind: "PlayersSent"; players: readonly string[]; scene: string; visited: string | null }
  | RegionEntered
  | { kind: "NoticeTaken"; notice: number }
  | { kind: "ListeningSet"; listening: Listening; tick: number }
  | { kind: "PausedSet"; paused: boolean }
  | { kind: "TargetsSet"; player: string; targets: Player["targets"] }
  | { kind: "RequestCarriedOut"; sender: string; id: number };

function amend<Value>(map: Map<string, Value>, id: string, change: Partial<Value>): void {
  map.set(id, { ...map.get(id)!, ...change });
}

function reviewTokens(room: RoomState): void {
  for (const [stage, { tokens }] of room.stages)
    for (const [id, token] of tokens) tokens.set(id, withActor(token, stage, room));
}

function setRoster(room: RoomState, seats: readonly Seat[]): void {
  const { players } = room;
  const before = new Map(players);
  players.clear();
  for (const seat of seats) {
    const player = before.get(seat.id);
    const newcomer = { party: seat.id, asksOpenRoll: false, targets: { stage: "", tokens: [] } };
    // Foundry pulls everyone to a scene that the keeper activates.
    const visited = player?.activeScene === seat.activeScene ? (player?.visited ?? []) : [];
    players.set(seat.id, { ...(player ?? newcomer), ...seat, visited });
    room.playerNames.set(seat.id, seat.name);
  }
  reviewTokens(room);
}

/** Never rolls or measures, so that replaying a log always gives the same room. */
export function applyRoomEvent(room: RoomState, event: RoomEvent): void {
  switch (event.kind) {
    case "StageOpened":
      room.stages.set(event.stage, {
        id: event.stage,
        floors: new Map(),
        tokens: new Map(),
        walks: new Map(),
        leaving: new Map(),
        reveals: [],
        gaits: new Map(),
        revision: null,
        displaced: { tokens: new Set(), doors: new Set(), climbers: new Set() },
      });
      return;
    case "StageClosed": {
      const stage = room.stages.get(event.stage)!;
      room.lastStages.set(settingOf(stage).id, stage);
      room.stages.delete(event.stage);
      room.listenings = room.listenings.filter((listening) => listening.stage !== event.stage);
      room.notices = room.notices.filter(({ protection, mapLoss }) => protection !== event.stage || !mapLoss);
      return;
    }
    case "MapLossNoted": {
      const notice = { id: ++room.noticesMade, protection: event.stage, token: "", region: "", triggers: [] };
      room.notices = [...room.notices, { ...notice, mapLoss: event.loss }];
      return;
    }
    case "RosterSet":
      return setRoster(room, event.seats);
    case "PartySet":
      return amend(room.players, event.player, { party: event.party });
    case "PoolingSet":
      room.poolings.set(event.party, event.pooling);
      return;
    case "ActorsSet":
      for (const traits of event.actors) room.actors.set(traits.actor, traits);
      return reviewTokens(room);
    case "UploadNoted":
      room.files.set(event.file.src, event.file);
      return;
    case "FogChanged":
    case "MapShared":
      return;
    case "PlayersSent":
      for (const id of event.players) {
        const { visited } = room.players.get(id)!;
        if (event.visited !== null) amend(room.players, id, { visited: [...new Set([...visited, event.visited])] });
      }
      return;
    case "RegionEntered":
      return noteEntry(room, event);
    case "NoticeTaken":
      room.notices = room.notices.filter(({ id }) => id !== event.notice);
      return;
    case "ListeningSet": {
      const { listening, tick } = event;
      room.listenings = [
        ...room.listenings.filter(
          ({ id, untilTick, isOver }) => id !== listening.id && (tick < untilTick || isOver === false),
        ),
        listening,
      ];
      room.listeningsMade = Math.max(room.listeningsMade, listening.id);
      return;
    }
    case "PausedSet":
      room.paused = event.paused;
      return;
    case "TargetsSet":
      return amend(room.players, event.player, { targets: event.targets });
    case "OpenRollAsked":
      if (event.about === null) amend(room.players, event.player, { asksOpenRoll: true });
      return applyContestEvent(room, event);
    case "ContestCalled":
      for (const player of event.contest.askedBy) amend(room.players, player, { asksOpenRoll: false });
      return applyContestEvent(room, event);
    case "RequestCarriedOut": {
      const ids = room.carriedOut.get(event.sender) ?? [];
      if (ids.push(event.id) > REQUESTS_REMEMBERED) ids.shift();
      room.carriedOut.set(event.sender, ids);
      return;
    }
    default:
      if (!("stage" in event)) return applyContestEvent(room, event);
      applyStageEvent(room.stages.get(event.stage)!, event, room);
      return dropStaleCrossings(room);
  }
}
