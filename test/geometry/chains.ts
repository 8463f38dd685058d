import { chainsOf, wallOf } from "../../geometry/walls/chains.ts";

/** The occluders as senses meet them: each closed secret door is one with its walls. */
export function withChainsJoined(occluders) {
  const chains = chainsOf(occluders);
  const members = new Set(chains.flatMap((chain) => chain.members));
  return [...occluders.filter((occluder) => !members.has(occluder)), ...chains.map(wallOf)];
}
