// A token that walks from one protected scene into another has its document moved from the one to the other.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { keyOf, type Data } from "../../../schemas/foundry-data/documents.ts";
import { Refusal } from "../../basics/refusal.ts";
import type { TruthEvent } from "../../game/truth/events.ts";
import { resizedFor } from "../../game/play/landing.ts";
import { cornerOf } from "../../game/truth/placements.ts";
import { sceneOfStage, type Truth, type Stage } from "../../game/truth/state.ts";
import { inUnits, ONLY_LEVEL, type Token, type Spot } from "../../game/scene/model.ts";
import type { Vault } from "../../vault/vault.ts";
import { attemptCommit, type Committing } from "../../basics/commits.ts";

function arriving(there: Stage, token: Token, to: Spot): (data: Data) => Data {
  const scene = sceneOfStage(there);
  return (data) => ({
    ...data,
    // A duplicated scene has the same ids.
    _id: there.tokens.has(token.id) ? bytesToHex(randomBytes(8)) : token.id,
    x: cornerOf(to.at.x, token.width),
    y: cornerOf(to.at.y, token.height),
    rotation: token.rotation,
    elevation: inUnits(scene, to.elevation),
    level: to.level === ONLY_LEVEL ? undefined : to.level,
    ...("_regions" in data && { _regions: [] }),
    ...("_movementHistory" in data && { _movementHistory: [] }),
  });
}

/** It follows from the two states alone, so a stop between the game's commit and the vault's loses nothing. */
export function* carryLeavers(truth: Truth, vault: Vault): Committing<TruthEvent[]> {
  const events: TruthEvent[] = [];
  for (const stage of truth.stages.values()) {
    for (const [id, to] of stage.leaving) {
      const [token, there] = [stage.tokens.get(id)!, truth.stages.get(to.stage)];
      if (there) {
        const change = arriving(there, resizedFor(there, stage, token), to);
        const moved = yield* attemptCommit(vault.moveDocument(stage.id, keyOf("tokens", id), there.id, change));
        if (!(moved instanceof Refusal)) {
          events.push({ kind: "PlayersSent", players: token.owners, scene: sceneOfStage(there).id, visited: there.id });
          continue;
        }
      }
      const about = { stage: stage.id, token: id };
      events.push(
        { kind: "TokenHeldBack", ...about },
        { kind: "RegionEntered", ...about, region: to.through, triggers: ["teleportToken"], crossing: null },
      );
    }
  }
  return events;
}
