// Holds the registry against the fields that can reach a player.
import { capacities } from "../../schemas/limits/capacities.ts";
import { quantities } from "../../schemas/limits/quantities.ts";
import type { Layouts } from "../../schemas/wire/frames.ts";
import { registry, type Entry, type Exemption } from "../../schemas/wire/provenance.ts";
import { WireBuildError } from "./compiler.ts";
import { playerFieldsOf, type PlayerField } from "./player-fields.ts";

const REGISTRY = "schemas/wire/provenance.ts";

const KINDS: Record<PlayerField["source"], Entry["is"]> = {
  protocol: "companion",
  public: "companion",
  own: "companion",
  keeper: "companion",
  perception: "perception",
  leak: "exemption",
  contest: "exemption",
};

const WANTED: Record<Entry["is"], string> = {
  perception: "direct perception, with its rule",
  exemption: "an exemption, with its rule, quantiser and rate bound",
  companion: "a companion, with the rule that keeps it harmless",
};

const messageOf = ({ path }: PlayerField): string => path.split(".")[0]!;

function refuse(path: string, problem: string): never {
  throw new WireBuildError("EntryInvalid", `The entry for ${path} in ${REGISTRY} ${problem}.`);
}

function checkExemption({ path, values }: PlayerField, { quantiser, rate }: Exemption): void {
  // The build strips types without checking them.
  if (!quantiser?.rule?.trim() || !quantiser.by?.length) refuse(path, "has no quantiser. Give its rule and quantities");
  if (!rate?.length) refuse(path, "has no rate bound. Name the quantities that bound it");
  const unknown = [...quantiser.by, ...rate].find((name) => !Object.hasOwn(quantities, name));
  if (unknown !== undefined) refuse(path, `names "${unknown}". Name an entry of schemas/limits/quantities.ts`);
  const unheld = rate.find((name) => !capacities.some(({ rate: { times, over } }) => name === times || name === over));
  if (unheld !== undefined)
    refuse(path, `has the rate ${unheld}, which no ceiling holds. Add it to schemas/limits/capacities.ts`);
  if (values !== quantiser.values)
    refuse(
      path,
      `allows ${quantiser.values ?? "no"} enum values, and the schema has ${values ?? "none"}. Weigh what they tell, and set "values"`,
    );
}

function checkEntry(field: PlayerField, entry: Entry): void {
  const { path, source } = field;
  if (entry.is !== KINDS[source])
    refuse(path, `does not fit its source, "${source}". List it as ${WANTED[KINDS[source]]}`);
  if (!entry.rule?.trim()) refuse(path, "has no rule. Say when a player may have the value");
  if (entry.is === "exemption") checkExemption(field, entry);
}

export function checkProvenance(layouts: Layouts, entries: readonly Entry[] = registry): void {
  const fields = playerFieldsOf(layouts);
  const listed = new Map<string, Entry>();
  for (const entry of entries) {
    for (const path of entry.fields) {
      if (listed.has(path)) refuse(path, "is there twice. Keep one");
      if (!fields.some((field) => field.path === path))
        refuse(path, "names no field that reaches a player. Remove or rename it");
      listed.set(path, entry);
    }
  }

  // Otherwise a harmless-sounding source would carry anything into a sensitive message unlisted.
  const sensitive = new Set(fields.filter(({ source }) => KINDS[source] !== "companion").map(messageOf));
  for (const field of fields) {
    const { path, source } = field;
    const entry = listed.get(path);
    const isInEveryMessage = layouts[messageOf(field)]!.identifier !== undefined;
    if (entry) checkEntry(field, entry);
    else if (sensitive.has(messageOf(field)) || isInEveryMessage) {
      throw new WireBuildError(
        "FieldUnlisted",
        `${path} has the source "${source}" and no entry. List it in ${REGISTRY} as ${WANTED[KINDS[source]]}.`,
      );
    }
  }
}
