// All that a contest takes from an investigator's sheet, as it is worked out, since their player can edit any of it.
import type { Ability, Claim } from "../../../../schemas/wire/messages.ts";
import { inEnglish } from "../../english.ts";
import { t } from "../../text.ts";
import { slugOf } from "./read-skills.ts";
import type { Armament, Sheet } from "./sheet.ts";

type Entry = readonly [label: string, value: string | number];

/** With its key where that is not its name, since the key says which skill it is rolled as. */
function entriesOfAbility({ name, key, value, dice }: Ability): Entry[] {
  const label = slugOf(key) === slugOf(name) ? name : `${name} (${key})`;
  return [
    [label, value],
    [inEnglish("claimDice", { name: label }), dice || ""],
  ];
}

/** Damage is compared as it is written, since 1D10 and 10 have the same maximum. */
function entriesOfArmament({ weapon, ability, ranges }: Armament): Entry[] {
  const { name, bonus, impales, malfunction } = weapon;
  const damages = [...new Set([weapon.damage, ...ranges.map(({ damage }) => damage)])].join("/");
  const damage = [damages, bonus !== "none" && inEnglish(`claimBonus-${bonus}`), impales && inEnglish("claimImpales")];
  const reaches = ranges.map(({ yards, difficulty }) => `${yards ?? "?"} ${inEnglish(`level-${difficulty}`)}`);
  return [
    [inEnglish("claimRating", { name }), ability.value],
    [inEnglish("claimDice", { name }), ability.dice || ""],
    [inEnglish("claimDamage", { name }), damage.filter(Boolean).join(" ")],
    [inEnglish("claimRanges", { name }), reaches.join(", ")],
    [inEnglish("claimMalfunction", { name }), malfunction || ""],
  ];
}

/** In English whatever the keeper reads, or a change of language would look like a change to every sheet. */
export function claimsOf(sheet: Sheet): Claim[] {
  const { skills, characteristics, armaments, dodge } = sheet;
  const entries: Entry[] = [
    ...[...skills, ...characteristics].flatMap(entriesOfAbility),
    ...armaments.flatMap(entriesOfArmament),
    [inEnglish("claimDodge"), dodge?.value ?? ""],
    [inEnglish("claimBuild"), sheet.build],
    [inEnglish("claimDamageBonus"), sheet.damageBonus],
    [inEnglish("claimArmour"), sheet.armour],
    [inEnglish("claimHitPoints"), sheet.hitPointsMax],
  ];
  // The authority compares by label, so namesakes share one.
  const byLabel = new Map<string, Set<string>>();
  for (const [label, value] of entries)
    if (value !== "") byLabel.set(label, (byLabel.get(label) ?? new Set<string>()).add(String(value)));
  return [...byLabel].map(([label, values]) => ({ label, value: [...values].sort().join("; ") }));
}

const WORDS = [
  "claimBonus-half",
  "claimBonus-full",
  "claimImpales",
  "level-regular",
  "level-hard",
  "level-extreme",
] as const;

/** A claim's value in the keeper's language. */
export const describeClaimed = (value: string): string =>
  WORDS.reduce((text, key) => text.replaceAll(inEnglish(key), () => t(key)), value) || t("claimNone");
