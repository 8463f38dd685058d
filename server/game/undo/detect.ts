// Which events might reveal something, and how things stand just before. A keeper's work in Foundry arrives as edits
// of documents, so it is told by what changes and not by which command was sent.
import { samePoint } from "../../../geometry/basics/point.ts";
import type { Occluder } from "../../../geometry/walls/occluder.ts";
import type { ActType } from "../../../schemas/wire/messages.ts";
import { same } from "../../basics/same.ts";
import type { ActDetails } from "../knowledge/acts.ts";
import { placeOf } from "../knowledge/known-floor.ts";
import type { Pose, Token } from "../scene/model.ts";
import type { TruthEvent } from "../truth/events.ts";
import { withActor } from "../truth/stage-events.ts";
import { isRevealed, wallOn, type Stage, type Truth } from "../truth/state.ts";

export type ActPart = Pick<ActDetails, "type" | "tokens" | "doors" | "reveals">;

const poseOf = ({ level, at, elevation, rotation }: Token): Pose => ({ level, at, elevation, rotation });

const partOf = (type: ActType, fields: Partial<ActPart> = {}): ActPart => ({
  type,
  tokens: [],
  doors: [],
  reveals: [],
  ...fields,
});

const toToken = (type: ActType, token: Token): ActPart =>
  partOf(type, { tokens: [{ id: token.id, was: poseOf(token) }] });

const toDoor = (type: ActType, wall: Occluder): ActPart =>
  partOf(type, { doors: [{ id: wall.id, place: placeOf(wall), was: wall.door!.state }] });

function byEditOfWall(before: Occluder | undefined, { door }: Occluder): ActPart[] {
  if (!before?.door || !door) return [];
  return [
    ...(before.door.secret && !door.secret ? [toDoor("secret-door", before)] : []),
    ...(before.door.state !== "open" && door.state === "open" ? [toDoor("door", before)] : []),
  ];
}

function byEditOfToken(truth: Truth, stage: Stage, token: Token): ActPart[] {
  const before = stage.tokens.get(token.id);
  if (before === undefined) {
    // An investigator arrives from another scene in this way, and hiding them would undo nothing.
    const isNpc = withActor(token, stage.id, truth).owners.length === 0;
    return isNpc && !token.hidden && stage.revision !== null ? [toToken("unhide", token)] : [];
  }
  return [
    ...(same(poseOf(before), poseOf(token)) ? [] : [toToken("move", before)]),
    ...(before.hidden && !token.hidden ? [toToken("unhide", before)] : []),
  ];
}

/** Call it before the event is applied. */
export function actPartsIn(truth: Truth, stage: Stage, event: TruthEvent): ActPart[] {
  switch (event.kind) {
    case "DoorSet": {
      const wall = wallOn(stage, event.wall)!;
      return event.state === "open" && wall.door!.state !== "open" ? [toDoor("door", wall)] : [];
    }
    case "WallsChanged": {
      const { occluders } = stage.floors.get(event.level)!;
      return event.put.flatMap((wall) => (wall.door ? byEditOfWall(occluders.find(wall.id), wall) : []));
    }
    case "TokenPut":
      return byEditOfToken(truth, stage, event.token);
    case "TokenPlaced": {
      const token = stage.tokens.get(event.token)!;
      return samePoint(token.at, event.at) ? [] : [toToken("move", token)];
    }
    case "WalkBegun":
    case "TokenStepped":
    case "TokenTurned":
    case "TokenCarried":
      return [toToken("walk", stage.tokens.get(event.token)!)];
    case "RevealSet": {
      const { secret, id, players } = event.revealed;
      const added = players.filter((player) => !isRevealed(stage, secret, id, player));
      if (added.length === 0) return [];
      const shown =
        secret === "door" ? toDoor("secret-door", wallOn(stage, id)!) : toToken("show", stage.tokens.get(id)!);
      return [{ ...shown, reveals: [{ secret, id, players: added }] }];
    }
    case "FogChanged":
      return event.action === "reveal" ? [partOf("map")] : [];
    default:
      return [];
  }
}
