// For the keeper's commands only: these refusals say what does not exist.
import { quoted, Refusal } from "../../basics/refusal.ts";
import type { Token } from "../scene/model.ts";
import type { Floor, Player, Truth, Stage } from "./state.ts";

function named<Value>(map: ReadonlyMap<string, Value>, what: string, id: string): Value {
  const value = map.get(id);
  if (value === undefined) throw new Refusal(`there is no ${what} ${quoted(id)}`);
  return value;
}

export const tokenNamed = (stage: Stage, id: string): Token => named(stage.tokens, "token", id);
export const floorNamed = (stage: Stage, level: string): Floor => named(stage.floors, "level", level);
export const stageNamed = (truth: Truth, id: string): Stage => named(truth.stages, "scene in play called", id);
export const playerNamed = (truth: Truth, id: string): Player => named(truth.players, "player", id);
