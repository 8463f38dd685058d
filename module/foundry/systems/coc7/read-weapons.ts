import type { Weapon } from "../../../../schemas/wire/messages.ts";
import { at, slugOf, textOf } from "../../basics/plain-data.ts";
import type { Armament } from "../interface/game-system.ts";
import { damageOf } from "./dice-formulas.ts";
import { cocIdOf, type Skill } from "./read-skills.ts";
import { clamp, isOn, itemsOf, systemOf, valueOf, type Known } from "./stored-values.ts";

/** Unless the weapon says otherwise, long range is twice its base range and extreme range four times. */
const BANDS = [
  { band: "normal", difficulty: "regular", times: 1 },
  { band: "long", difficulty: "hard", times: 2 },
  { band: "extreme", difficulty: "extreme", times: 4 },
] as const;

/** The system files bows under Firearms, and has no property that says "gun". */
const QUIET = /(^|-)((cross|long|short)?bows?|throw(n|ing)?|sling(shot)?|blow(gun|pipe))(-|$)/;
const BARE_HANDS = /(^|-)(unarmed|brawl|punch|fists?)(-|$)/;

const PUNCH: Weapon = {
  name: "Unarmed",
  item: "",
  damage: "1D3",
  bonus: "full",
  impales: false,
  malfunction: 0,
  isLoud: false,
};

function yardsOf(text: string, known: Known): number | null {
  const [, amount, unit = ""] = /^(.*?)\s*(y(?:ar)?ds?|ft|feet|m|met(?:er|re)s?)?\.?$/is.exec(text)!;
  const value = valueOf(amount, known);
  if (value === null || value <= 0) return null;
  return Math.max(1, Math.round(/^f/i.test(unit) ? value / 3 : /^m/i.test(unit) ? value / 0.9144 : value));
}

function rangesOf(system: unknown, known: Known): Armament["ranges"] {
  const stored = (field: string): string[] => BANDS.map(({ band }) => textOf(at(system, `range.${band}.${field}`)));
  let [damages, reaches] = [stored("damage"), stored("value")];
  // As a book prints a shotgun: 4D6/2D6/1D6, at 10/20/50 yards.
  const printed = damages[0]!.split("/");
  const isPrinted = printed.length > 1 && printed.every((part) => /d\d/i.test(part));
  if (isPrinted) damages = printed;
  if (isPrinted && reaches[0]!.includes("/")) reaches = reaches[0]!.split("/");
  const yards = reaches.map((reach) => yardsOf(reach, known));

  if (isPrinted || isOn(at(system, "properties.shotgun"))) {
    // Shot spreads, so with distance it hurts less and is no harder to hit with.
    return damages.flatMap((damage, index) =>
      index > 0 && damage === ""
        ? []
        : [{ difficulty: "regular" as const, yards: yards[index] ?? null, damage: damageOf(damage).damage }],
    );
  }
  return BANDS.map(({ difficulty, times }, index) => ({
    difficulty,
    yards: yards[index] ?? (yards[0] ? yards[0] * times : null),
    damage: damageOf(damages[index] || damages[0]).damage,
  }));
}

/** A weapon fresh from a compendium names its skill, by name or CoC id, and has no id for it. */
function skillFor(system: unknown, skills: readonly Skill[]): Skill | undefined {
  const [id, name] = [textOf(at(system, "skill.main.id")), slugOf(textOf(at(system, "skill.main.name")))];
  const namesOf = ({ stored, ability }: Skill): string[] =>
    [cocIdOf(stored), ability.name, textOf(at(systemOf(stored), "skillName"))].map(slugOf);
  return (
    skills.find(({ stored }) => id !== "" && textOf(at(stored, "_id")) === id) ??
    skills.find((skill) => name !== "" && namesOf(skill).includes(name))
  );
}

function armamentOf(stored: unknown, skill: Skill, known: Known): Armament {
  const [system, { ability }] = [systemOf(stored), skill];
  const has = (property: string): boolean => isOn(at(system, `properties.${property}`));
  const name = textOf(at(stored, "name")) || ability.name;
  const ranges = has("rngd") ? rangesOf(system, known) : [];
  const written = damageOf(at(system, "range.normal.damage"));
  const bonus = has("addb") ? "full" : has("ahdb") ? "half" : written.bonus;
  // Only muscle adds a damage bonus.
  const isQuiet =
    has("slnt") ||
    has("thrown") ||
    bonus !== "none" ||
    isOn(at(systemOf(skill.stored), "properties.ranged")) ||
    [ability.key, name].some((each) => QUIET.test(slugOf(each)));
  const malfunction = at(system, "malfunction");
  const weapon: Weapon = {
    name,
    item: textOf(at(stored, "_id")),
    damage: ranges[0]?.damage ?? written.damage,
    bonus,
    impales: has("impl"),
    malfunction: malfunction === "00" ? 100 : clamp(0, 100, valueOf(malfunction) ?? 0),
    isLoud: has("rngd") && !isQuiet,
  };
  const isEmpty = has("rngd") && (valueOf(at(system, "bullets")) ?? 0) > 0 && (valueOf(at(system, "ammo")) ?? 1) <= 0;
  return { weapon, ability, isRanged: has("rngd"), isManoeuvre: has("mnvr"), isEmpty, ranges };
}

/** A weapon without a skill that can be rolled is left out. */
export function readWeapons(actor: unknown, skills: readonly Skill[], known: Known): Armament[] {
  const held = itemsOf(actor, "weapon").flatMap((stored) => {
    const skill = skillFor(systemOf(stored), skills);
    return skill ? [{ stored, armament: armamentOf(stored, skill, known) }] : [];
  });
  const armaments = held.map(({ armament }) => armament);
  const brawl = skills.find(({ ability }) => /^(fighting-)?brawl$/.test(slugOf(ability.key)));
  const canPunch = held.some(({ stored, armament }) =>
    BARE_HANDS.test(slugOf(cocIdOf(stored) || armament.weapon.name)),
  );
  if (!brawl || canPunch) return armaments;
  return [
    ...armaments,
    { weapon: PUNCH, ability: brawl.ability, isRanged: false, isManoeuvre: false, isEmpty: false, ranges: [] },
  ];
}
