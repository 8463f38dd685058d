import { expect, test } from "vitest";
import { layouts } from "../../schemas/generated/shapes.ts";
import { capacities } from "../../schemas/limits/capacities.ts";
import { quantities } from "../../schemas/limits/quantities.ts";
import { registry } from "../../schemas/wire/provenance.ts";
import { SOURCES } from "../../schemas/wire/sources.ts";
import { bitsOf } from "../../scripts/wire/capacity.ts";
import { playerFieldsOf } from "../../scripts/wire/player-fields.ts";
import { code, table } from "../support/markdown.ts";

const entriesOf = (kind) => registry.filter(({ is }) => is === kind);
const rulesOf = (kind) =>
  table(
    ["Fields", "Rule"],
    entriesOf(kind).map(({ fields, rule }) => [code(fields), rule]),
  );

const ADDING = `1. Give it a source in the schema: \`thickness: int (source: "perception");\`.
2. Run \`npm run wire\`. If the field needs an entry, the build gives its name and the kind of entry.
3. Add that name to \`schemas/wire/provenance.ts\`, under a rule that is true of it.`;

const WAYS_ROUND = `- A name is the whole path from the message, so each use of \`Point\` or \`Check\` is listed by itself. There are no patterns.
- If one field of a message comes from \`perception\`, \`leak\` or \`contest\`, all of its fields need entries.
- A field of bytes names its \`payload\`, whose fields are declared and listed like any others. The attributes are encoded from that declaration, and nothing else in them is sent.
- A new root counts as reaching players until the registry says that it does not.

The check cannot tell whether a declaration is true, or what a string holds, and it does not cover pictures and audio,
which go over HTTP. The twin-worlds tests check the values.`;

const ERRORS = [
  ["`FieldUndeclared`", "A field has no source, or one that it may not have, or its bytes name no payload"],
  ["`FieldUnlisted`", "A field needs an entry and has none"],
  [
    "`EntryInvalid`",
    "An entry is stale, repeated, incomplete or of the wrong kind, or an exempt enum has changed size",
  ],
  ["`CapacityExceeded`", "A channel's symbols and rate together pass its ceiling"],
];

test("docs/reference/provenance.md says what the registry and the schema say", async () => {
  const enums = { Outcome: layouts.ClosedContest.fields.find(({ name }) => name === "outcome").value.names };
  const unlisted = playerFieldsOf(layouts).filter(({ path }) => !registry.some(({ fields }) => fields.includes(path)));
  const pathsFrom = (wanted) => unlisted.filter(({ source }) => source === wanted).map(({ path }) => path);
  const page = [
    "# Provenance",
    "Generated from `schemas/wire/provenance.ts` and the compiled schema. After a change, run `npm test -- docs --update`.",
    "Every field that can reach a player declares where its value comes from. One that depends on occluders, visibility or\na hidden rating is also listed by name, with the rule that lets a player have it. Every build checks both.",
    table(
      ["Source", "The value comes from"],
      Object.entries(SOURCES).map(([name, meaning]) => [code([name]), meaning]),
    ),
    "## Adding a field",
    ADDING,
    table(["Build error", "Cause"], ERRORS),
    "## What the check covers",
    WAYS_ROUND,
    "## Exemptions",
    "These tell of something that the player has not perceived. [Limits](limits.md) has the numbers.",
    table(
      ["Fields", "Rule", "Quantiser", "Rate bound"],
      entriesOf("exemption").map(({ fields, rule, quantiser, rate }) => [
        code(fields),
        rule,
        `${quantiser.rule} (${code(quantiser.by)})`,
        code(rate),
      ]),
    ),
    "## Capacities",
    "Each is log2(symbols) times the rate. A leak's symbols are its levels and silence: the choice of aperture, and a sound's\nclip, bearing and steadiness, come on top.",
    table(
      ["Channel", "Carries at most", "Ceiling"],
      capacities.map((each) => [
        each.channel,
        `${bitsOf(each, enums).toFixed(2)} ${quantities[each.ceiling].unit}`,
        `${quantities[each.ceiling].value} (${code([each.ceiling])})`,
      ]),
    ),
    "## Direct perception",
    rulesOf("perception"),
    "## Companions",
    "These tell nothing hidden, but share a message with a field above.",
    rulesOf("companion"),
    "## Fields that need no entry",
    table(
      ["Source", "Fields"],
      [...new Set(unlisted.map(({ source }) => source))].map((source) => [code([source]), code(pathsFrom(source))]),
    ),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/reference/provenance.md");
});
