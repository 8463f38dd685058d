// Each player has a fixed share of the world's budget, so a party's share is that of its members. An advance is charged
// the registered cost, and only if they learned something by it. Time taken, or work that found nothing, would tell of
// hidden walls and of other parties.
import { fogLadder, quantities, TICKS_PER_SECOND } from "../../../schemas/limits/quantities.ts";
import type { FogTurns } from "./sight.ts";

const COST = quantities.advanceCost.value;
/** A full bucket holds this much of a share. */
const BUCKET_SECONDS = 4;

export class FogBudget {
  /** All that has been charged, in milliseconds. */
  spent = 0;
  private readonly buckets = new Map<string, { credit: number; tick: number }>();
  /** By stage: the players whose fog waits for their turn. */
  private readonly waiting = new Map<string, Set<string>>();

  get playersWaiting(): number {
    return [...this.waiting.values()].reduce((sum, { size }) => sum + size, 0);
  }

  turnsOn(stage: string, players: number, tick: number): FogTurns & { isDue(): boolean } {
    const share = quantities.fogBudget.value / Math.max(players, 1);
    const capacity = Math.max(BUCKET_SECONDS * share, 2 * COST);
    const bucketOf = (player: string): { credit: number; tick: number } =>
      this.buckets.get(player) ?? { credit: capacity, tick: -Infinity };
    const creditOf = (player: string): number => {
      const { credit, tick: last } = bucketOf(player);
      return Math.min(capacity, credit + ((tick - last) * share) / TICKS_PER_SECOND);
    };
    const isTurnOf = (player: string): boolean => {
      if (creditOf(player) >= Math.max(COST, capacity / 4)) return tick > bucketOf(player).tick;
      const cadence = fogLadder.find((hertz) => hertz * COST <= share) ?? fogLadder.at(-1)!;
      return (tick - bucketOf(player).tick) * cadence >= TICKS_PER_SECOND;
    };
    const waiting = this.waiting.get(stage) ?? new Set();
    this.waiting.set(stage, waiting);
    return {
      isDue: () => [...waiting].some(isTurnOf),
      takeTurn(player) {
        waiting[isTurnOf(player) ? "delete" : "add"](player);
        return !waiting.has(player);
      },
      charge: (player) => {
        this.spent += COST;
        this.buckets.set(player, { credit: Math.max(0, creditOf(player) - COST), tick });
      },
    };
  }
}
