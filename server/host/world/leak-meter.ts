import { quantities, TICKS_PER_SLOT } from "../../../schemas/limits/quantities.ts";
import type { Knowledge } from "../../game/knowledge/state.ts";

const bitsOf = (apertures: number, levels: number): number =>
  Math.min(apertures, quantities.leakAperturesMax.value) * Math.log2(levels + 1);

/** The most that leaks can have told the players: the capacity of each aperture, for each slot in which it was in use. */
export class LeakMeter {
  readonly bits = { sound: 0, light: 0 };

  note({ players }: Knowledge, tick: number): void {
    if (tick % TICKS_PER_SLOT !== 0) return;
    for (const { stages } of players.values()) {
      for (const { heard, lists } of stages.values()) {
        const { SteadySounds = [], Glows = [] } = lists;
        const passing = heard.tick === tick ? heard.sounds.length : 0;
        this.bits.sound += bitsOf(passing + SteadySounds.length, quantities.soundLevels.value);
        this.bits.light += bitsOf(Glows.length, quantities.lightLevels.value);
      }
    }
  }
}
