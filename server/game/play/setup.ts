import { encodeAttributes } from "../../../schemas/wire/attributes.ts";
import { CONSOLE, type NoteUpload, type Rules, type Reason } from "../../../schemas/wire/messages.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { whyTooLargeToPlay } from "../scene/import.ts";
import { checkCount } from "../scene/limits.ts";
import { floorsOf, type Scene, type Token } from "../scene/model.ts";
import type { TruthEvent } from "../truth/events.ts";
import { sceneOfStage, type Truth } from "../truth/state.ts";

/** A whole table that does not come from Foundry: a demo's or a rehearsal's. */
export interface Setup {
  readonly scene: Scene;
  readonly otherFloors: readonly Scene[];
  readonly tokens: readonly Token[];
  readonly players: readonly { readonly id: string; readonly name: string }[];
  readonly rules: Rules;
  /** The files that the floors' pictures stand for. */
  readonly files?: readonly NoteUpload[];
}

/** Throws a Refusal for a scene that is past a limit. */
export function checkPlayable(
  { scene, tokens }: Pick<Setup, "scene" | "tokens">,
  whyTooLarge: (scene: Scene) => Reason | null = whyTooLargeToPlay,
): void {
  const tooLarge = whyTooLarge(scene);
  if (tooLarge !== null) throw new Refusal(tooLarge);
  checkCount(tokens.length, "tokens");

  const ids = new Set<string>();
  for (const token of tokens) {
    if (ids.has(token.id)) throw new Refusal(`two tokens have the id ${quoted(token.id)}`);
    ids.add(token.id);
    // Only an owner is sent the ratings.
    const size = encodeAttributes({
      ...token,
      portrait: null,
      ratings: token.owners.length > 0 ? token.ratings : [],
    }).length;
    const cap = quantities.attributesCap.value;
    if (size > cap) {
      throw new Refusal(`the name and skills of token ${quoted(token.id)} take ${size} bytes, and the limit is ${cap}`);
    }
  }
}

export function decideSetup(truth: Truth, setup: Setup): TruthEvent[] {
  const stage = CONSOLE;
  const existing = truth.stages.get(stage);
  if (existing) throw new Refusal(`the room already has the scene ${quoted(sceneOfStage(existing).name)}`);
  checkPlayable(setup);
  return [
    { kind: "RulesChosen", rules: setup.rules },
    { kind: "RosterSet", seats: setup.players.map(({ id, name }) => ({ id, name, actors: [], stages: [stage] })) },
    ...(setup.files ?? []).map((file): TruthEvent => ({ kind: "UploadNoted", file })),
    { kind: "StageOpened", stage },
    ...floorsOf(setup).flatMap(({ occluders, ...scene }): TruthEvent[] => [
      { kind: "FloorSet", stage, scene },
      { kind: "WallsChanged", stage, level: scene.level, put: occluders, removed: [] },
    ]),
    ...setup.tokens.map((token): TruthEvent => ({ kind: "TokenPut", stage, token })),
  ];
}
