import type { Rating } from "../../../schemas/wire/messages.ts";
import type { Skill } from "./d100.ts";

/** "Fighting (Brawl)" and the game system's own "fighting-brawl" are one skill. */
export const skillKey = (skill: string): string =>
  (
    skill
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [skill]
  ).join("-");

export const findRating = (ratings: readonly Rating[], skill: string): Rating | undefined =>
  ratings.find((rating) => skillKey(rating.skill) === skillKey(skill));

export const ratingFor = (ratings: readonly Rating[], { skill, base }: Skill): number =>
  findRating(ratings, skill)?.value ?? base;
