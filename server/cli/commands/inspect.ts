import type { ImportedScene } from "../../game/scene/model.ts";

export function inspect({ counts, warnings }: ImportedScene, asJson: boolean): string {
  if (asJson) return JSON.stringify({ ...counts, warnings });
  const rows = Object.entries(counts).map(([what, count]) => `${what.padEnd(8)}${count}`);
  return [...rows, ...warnings.map((warning) => `warning: ${warning}`)].join("\n");
}
