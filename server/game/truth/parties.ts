// Whose eyes a player has on a stage.
import type { Pooling } from "../../../schemas/wire/messages.ts";
import type { Token } from "../scene/model.ts";
import { sceneOfStage, type Player, type Stage, type Truth } from "./state.ts";

export const isShownTo = ({ id }: Stage, player: Player | undefined): boolean =>
  player !== undefined && (player.stages.includes(id) || player.visited.includes(id));

export const poolingOf = (truth: Truth, party: string): Pooling => truth.poolings.get(party) ?? "senses";

const isWith = ({ players }: Truth, player: string, other: string): boolean =>
  players.get(other)?.party === players.get(player)?.party;

export const partyOf = (truth: Truth, player: string): string[] =>
  [...truth.players.keys()].filter((other) => isWith(truth, player, other));

/** It leaves out hidden tokens, and stages that the player is not shown, so that a keeper can set the scene. */
function tokensOf(
  truth: Truth,
  stage: Stage,
  player: string,
  isOwner: (id: string) => boolean,
  among: readonly Token[] = [...stage.tokens.values()],
): Token[] {
  if (!isShownTo(stage, truth.players.get(player))) return [];
  return among.filter((token) => !token.hidden && token.owners.some(isOwner));
}

export const tokensOwnedBy = (truth: Truth, stage: Stage, player: string, among?: readonly Token[]): Token[] =>
  tokensOf(truth, stage, player, (id) => id === player, among);

/** Those whose sight adds to the player's map. */
export function tokensMappedThrough(truth: Truth, stage: Stage, player: string, among?: readonly Token[]): Token[] {
  const isShared = sceneOfStage(stage).exploration === "shared";
  return tokensOf(truth, stage, player, (id) => (isShared ? truth.players.has(id) : isWith(truth, player, id)), among);
}

export function tokensSensedThrough(truth: Truth, stage: Stage, player: string, among?: readonly Token[]): Token[] {
  const poolsSenses = poolingOf(truth, truth.players.get(player)?.party ?? "") === "senses";
  return tokensOf(truth, stage, player, (id) => (poolsSenses ? isWith(truth, player, id) : id === player), among);
}
