import type { Check, Outcome, TrueToken } from "../../../schemas/wire/messages.ts";
import { ENGLISH } from "../../../schemas/wire/english.ts";
import type { Caption } from "../../client/sound/playback.ts";
import { element } from "./dom.ts";

export const describeCheck = ({ roll, target, level }: Check): string => `rolled ${roll} against ${target}, ${level}`;

const PLACES: Partial<Record<Caption["place"], string>> = {
  door: "at the door",
  above: "from above",
  below: "from below",
  near: "close by",
};

const describePlace = (place: Caption["place"]): string => PLACES[place] ?? `to the ${place}`;

export const describeGlow = (place: Caption["place"]): string =>
  `Light from something out of sight, ${describePlace(place)}.`;

export const describeSound = ({ what, level, place, steady }: Caption): string =>
  `${ENGLISH[`sound-${what}`]}, ${ENGLISH[`loudness-${level}`]}${steady ? " and steady" : ""}, ${describePlace(place)}.`;

export function describeWay(climb: number): string {
  if (climb === 0) return "Go through";
  return `Go ${climb > 0 ? "up" : "down"}${Math.abs(climb) > 1 ? ` ${Math.abs(climb)} floors` : ""}`;
}

export const OUTCOMES: Record<Outcome, string> = { won: "Won", lost: "Lost", tied: "Both failed" };

export const outcomeBadge = (outcome: Outcome): HTMLElement => element("b", `badge ${outcome}`, OUTCOMES[outcome]);

/** By token id. Namesakes are numbered, so that the keeper can tell six guards apart. */
export function labelsOf(tokens: readonly TrueToken[]): Map<string, string> {
  return new Map(
    tokens.map((token) => {
      const namesakes = tokens.filter(({ name }) => name === token.name);
      const name = token.name || "Token";
      return [token.id, namesakes.length > 1 ? `${name} ${namesakes.indexOf(token) + 1}` : name];
    }),
  );
}
