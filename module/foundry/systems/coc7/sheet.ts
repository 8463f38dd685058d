// What contests need of a Call of Cthulhu actor, whichever version of the system stored it.
import type { Ability, Difficulty, Weapon } from "../../../../schemas/wire/messages.ts";

export interface Armament {
  /** With its damage at normal range. */
  readonly weapon: Weapon;
  readonly ability: Ability;
  readonly isRanged: boolean;
  readonly isManoeuvre: boolean;
  /** It holds rounds, and has none left. */
  readonly isEmpty: boolean;
  /** For a ranged one, nearest first: regular, hard and extreme, or a shotgun's bands. Null is a reach that is not given. */
  readonly ranges: readonly {
    readonly difficulty: Difficulty;
    readonly yards: number | null;
    readonly damage: string;
  }[];
}

export interface Sheet {
  /** By name. One whose value cannot be worked out, as before an NPC is rolled, is left out. */
  readonly skills: readonly Ability[];
  /** Their keys are "str", "con" and so on, and their `item` is empty. */
  readonly characteristics: readonly Ability[];
  /** Anyone with a Brawl skill can at least punch, whether or not they have that weapon. */
  readonly armaments: readonly Armament[];
  /** Half DEX for someone without the skill. */
  readonly dodge: Ability | null;
  readonly sanity: Ability | null;
  readonly luck: number;
  readonly build: number;
  /** Sums of dice, or empty. */
  readonly damageBonus: string;
  readonly armour: string;
  readonly hitPointsMax: number;
  readonly sanityLoss: readonly [passed: string, failed: string] | null;
}
