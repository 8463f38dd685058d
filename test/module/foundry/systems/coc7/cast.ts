// The house's cast by UUID, and how the system's cards are read.
import { house, id, inHouse } from "../../../../support/play/house.ts";

export const [ADA, BRAM, RAT] = ["AdaActor", "BramActor", "ratActor"].map((name) => `Actor.${id(name)}`);
export const GHOUL_TOKEN = inHouse("Token", "ghoulToken");
export const GHOUL = `${GHOUL_TOKEN}.Actor.${id("ghoulActor")}`;

/** The ghoul stands at (350, 250), beside Ada. */
export function houseWithGhoulInView(generation) {
  const world = house(generation);
  world.scenes[0].tokens[2].x = 300;
  return world;
}

/** What each card of the system's holds, from the oldest. */
export const loadsIn = ({ messages }) => messages.flatMap(({ flags }) => flags?.CoC7?.load ?? []);

export const checkLink = (skill) => `@coc7.check[subtype:skill,name:${skill}]`;
