import { capacities, type BoundName, type Capacity } from "../../schemas/limits/capacities.ts";
import { quantities } from "../../schemas/limits/quantities.ts";
import { WireBuildError } from "./compiler.ts";
import type { Reflection } from "./reflection.ts";

type Enums = Reflection["enums"];

const valueOf = (name: BoundName | undefined): number => (name === undefined ? 1 : quantities[name].value);

/** In the unit of its ceiling. */
export function bitsOf({ symbols, rate }: Capacity, enums: Enums): number {
  const count = "levels" in symbols ? valueOf(symbols.levels) + 1 : enums[symbols.enum]!.length;
  return (Math.log2(count) * (rate.scale ?? 1) * valueOf(rate.times)) / valueOf(rate.over);
}

export function checkCapacities(enums: Enums): void {
  for (const capacity of capacities) {
    const { channel, symbols, rate, ceiling } = capacity;
    const bits = bitsOf(capacity, enums);
    if (bits >= 0 && bits <= valueOf(ceiling)) continue;
    const factors = [
      "levels" in symbols
        ? `${symbols.levels} ${valueOf(symbols.levels)}`
        : `${enums[symbols.enum]!.length} values of ${symbols.enum}`,
      ...[rate.times, rate.over].flatMap((name) => (name ? `${name} ${valueOf(name)}` : [])),
    ];
    throw new WireBuildError(
      "CapacityExceeded",
      `${channel} would carry ${bits.toFixed(2)} ${quantities[ceiling].unit} with ${factors.join(" and ")}, but ${ceiling} ` +
        `is ${valueOf(ceiling)}. Use fewer symbols or a lower rate. Raising the ceiling is a security change.`,
    );
  }
}
