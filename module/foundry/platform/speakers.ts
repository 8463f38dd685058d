// Foundry's environment channel, so that a player's Environment slider governs Keyhole's sounds.
import type { Speakers } from "../../client/sound/playback.ts";

export const speakers: Speakers = {
  get unlocked() {
    return game.audio.unlock;
  },
  output() {
    if (game.audio.locked) return null;
    return (game.audio.environment as (AudioContext & { gainNode?: GainNode }) | undefined)?.gainNode ?? null;
  },
};
