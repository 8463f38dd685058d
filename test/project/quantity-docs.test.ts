import { expect, test } from "vitest";
import { limits, quantities } from "../../schemas/limits/quantities.ts";
import { code, table } from "../support/markdown.ts";

const tableOf = (registry) =>
  table(
    ["Name", "Value", "Reason", "Coupled to"],
    Object.entries(registry).map(([name, { label, value, unit, reason, coupledTo = [] }]) => [
      code([name]) + (label ? ` (${label})` : ""),
      `${value.toLocaleString("en")} ${unit}`,
      reason,
      code(coupledTo),
    ]),
  );

test("docs/reference/limits.md says what the registry says", async () => {
  const page = [
    "# Quantities and limits",
    "Generated from `schemas/limits/quantities.ts`. After a change there, run `npm test -- docs --update`.",
    "## Quantities",
    "A channel's capacity is log2(symbols) times its rate, so coupled entries are one decision. Tests hold the ceilings.",
    tableOf(quantities),
    "## Limits",
    "Past one of these, Keyhole refuses before it changes anything.",
    tableOf(limits),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/reference/limits.md");
});
