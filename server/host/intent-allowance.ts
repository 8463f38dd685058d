import { limits, TICKS_PER_SECOND } from "../../schemas/limits/quantities.ts";

/** Each player's token bucket, shared by their connections. It runs on ticks, so a rehearsal meets it too. */
export class IntentAllowance {
  private readonly buckets = new Map<string, { left: number; tick: number }>();

  constructor(
    private readonly rate: number = limits.intentRate.value,
    private readonly burst: number = limits.intentBurst.value,
  ) {}

  take(player: string, tick: number): boolean {
    const { rate, burst } = this;
    const bucket = this.buckets.get(player) ?? { left: burst, tick };
    const left = Math.min(burst, bucket.left + ((tick - bucket.tick) * rate) / TICKS_PER_SECOND);
    this.buckets.set(player, { left: left >= 1 ? left - 1 : left, tick });
    return left >= 1;
  }
}
