// Contests with cards, against an NPC that differs between the twins in all that they do not try.
import { entrant, figure, move, NOTHING, startOf, weapon } from "../support/play/figures.ts";

const stab = move("plain", "Brawl", 200, weapon("Knife", "1D4"));

/** Each gives a manner, a caller, an opponent and any other fields. */
export const BOUTS = {
  attack: (hero, npc, { salt }) => ["melee", entrant(hero, stab), entrant(npc, move("dodge", salt, 1))],
  defend: (hero, npc, { salt }) => [
    "melee",
    entrant(npc, move("plain", salt, 500, weapon(salt, "1D6"))),
    entrant(hero, [move("dodge", "Dodge", 5), move("fight-back", "Brawl", 5, stab.weapon)]),
  ],
  grapple: (hero, npc) => [
    "melee",
    entrant(hero, move("manoeuvre", "Brawl", 50)),
    entrant({ ...npc, build: 1 }, NOTHING),
  ],
  overreach: (hero, npc, { npcStealth }) => [
    "melee",
    entrant(hero, move("manoeuvre", "Brawl", 50)),
    entrant({ ...npc, build: 3 + npcStealth }, NOTHING),
  ],
  jam: (hero, npc) => [
    "firearm",
    entrant(hero, move("plain", "Handgun", 50, weapon("Gun", "1D8", { malfunction: 1 }))),
    entrant(npc, NOTHING),
  ],
  talk: (hero, npc, { salt, npcStealth }, toTable) => [
    "trial",
    entrant(hero, move("plain", "Fast Talk", 20)),
    entrant(npc, move("plain", salt, toTable ? 60 : 50 + (npcStealth % 40))),
  ],
  gaze: (hero, npc, { salt }) => [
    "sanity",
    entrant(hero, move("plain", "Sanity", 50)),
    entrant({ ...npc, publicName: salt }, NOTHING),
    { lossPassed: "1", lossFailed: "1D6" },
  ],
  brp: (hero, npc, { salt }) => [
    "skill",
    entrant(hero, move("plain", "Stealth", 2000)),
    entrant(npc, move("plain", salt, 95)),
  ],
};

export function boutOf(id, bout, hero, hidden, toTable = false) {
  const { salt, npcStealth, lineage = "npc" } = hidden;
  const body = {
    armour: `${npcStealth % 3}`,
    hitPointsMax: npcStealth,
    damageBonus: `${npcStealth}`,
    build: -npcStealth,
  };
  const npc = figure(lineage, { name: salt, publicName: "A man", marks: [`${lineage} ${bout} ${salt}`], ...body });
  const [manner, caller, opponent, fields] = BOUTS[bout](hero, npc, hidden, toTable);
  return startOf(id, manner, caller, opponent, { ...fields, toTable });
}
