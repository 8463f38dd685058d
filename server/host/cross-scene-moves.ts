// A token that walks from one protected scene into another has its document moved from the one to the other.
import { randomBytes } from "node:crypto";
import { keyOf, type Data } from "../../schemas/foundry-data/documents.ts";
import { attempt, Refusal } from "../basics/refusal.ts";
import type { TruthEvent } from "../game/truth/events.ts";
import { resizedFor } from "../game/play/landing.ts";
import { cornerOf } from "../game/truth/placements.ts";
import { sceneOfStage, type Truth, type Stage } from "../game/truth/state.ts";
import { inUnits, ONLY_LEVEL, type Token, type Spot } from "../game/scene/model.ts";
import type { Vault } from "../vault/vault.ts";

function arriving(there: Stage, token: Token, to: Spot): (data: Data) => Data {
  const scene = sceneOfStage(there);
  return (data) => ({
    ...data,
    // A duplicated scene has the same ids.
    _id: there.tokens.has(token.id) ? randomBytes(8).toString("hex") : token.id,
    x: cornerOf(to.at.x, token.width),
    y: cornerOf(to.at.y, token.height),
    rotation: token.rotation,
    elevation: inUnits(scene, to.elevation),
    level: to.level === ONLY_LEVEL ? undefined : to.level,
    ...("_regions" in data && { _regions: [] }),
    ...("_movementHistory" in data && { _movementHistory: [] }),
  });
}

/** It follows from the two states alone, so a stop between the room's commit and the vault's loses nothing. */
export function carryLeavers(truth: Truth, vault: Vault): TruthEvent[] {
  return [...truth.stages.values()].flatMap((stage) =>
    [...stage.leaving].flatMap(([id, to]): TruthEvent[] => {
      const [token, there] = [stage.tokens.get(id)!, truth.stages.get(to.stage)];
      const moved =
        there &&
        attempt(() =>
          vault.moveDocument(
            stage.id,
            keyOf("tokens", id),
            there.id,
            arriving(there, resizedFor(there, stage, token), to),
          ),
        );
      if (there && !(moved instanceof Refusal)) {
        return [{ kind: "PlayersSent", players: token.owners, scene: sceneOfStage(there).id, visited: there.id }];
      }
      return [
        { kind: "TokenHeldBack", stage: stage.id, token: id },
        {
          kind: "RegionEntered",
          stage: stage.id,
          token: id,
          region: to.through,
          triggers: ["teleportToken"],
          crossing: null,
        },
      ];
    }),
  );
}
