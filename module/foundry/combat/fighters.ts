// Everyone in a fight, as only a keeper's browser can know them.
import type { Encounter, FightToken, Row } from "../platform/combat.ts";
import { gameSystem } from "../systems/current.ts";
import { npcFightersIn, type NpcFighter } from "./npc-combat-flag.ts";
import { inOrder, type Contender } from "./order.ts";

export interface Fighter extends Contender {
  readonly row: Row | undefined;
  readonly npc: NpcFighter | undefined;
  readonly token: FightToken | null;
  readonly actor: Actor | null;
  readonly hasGun: boolean;
}

/** As of the keeper's last act. A player who could have them read again could search for an NPC's with their own. */
const speeds = new Map<string, number>();

export function rereadSpeeds(actor?: Actor): void {
  if (actor) speeds.delete(actor.uuid);
  else speeds.clear();
}

function speedOf(actor: Actor | null): number {
  if (actor === null) return 0;
  if (!speeds.has(actor.uuid)) speeds.set(actor.uuid, gameSystem().combat.speedOf(actor));
  return speeds.get(actor.uuid)!;
}

function fighterOf(row: Row | undefined, npc: NpcFighter | undefined): Fighter {
  const token = npc?.document ?? row!.token;
  const actor = token?.actor ?? row?.actor ?? null;
  const { readiedGun } = gameSystem().combat;
  const hasGun = row ? readiedGun.isIn(row.flags) : npc!.hasGun;
  return {
    row,
    npc,
    token,
    actor,
    key: token?.id ?? row!.id,
    speed: speedOf(actor) + (hasGun ? readiedGun.speedBonus : 0),
    hasGun,
    isListed: row !== undefined || npc!.stage === "due",
  };
}

/** In their true order. Without an encounter, those who wait for one. */
export function fightersOf(encounter: Encounter | undefined): Fighter[] {
  const rows = encounter?.combatants.contents ?? [];
  const npcs = game.scenes.contents
    .flatMap(({ id }) => npcFightersIn(id))
    .filter(({ combat }) => combat === (encounter?.id ?? ""));
  const byRow = new Map(npcs.map((each) => [each.row, each]));
  const unlisted = npcs.filter(({ row, stage }) => stage !== "listed" && !encounter?.combatants.get(row));
  return inOrder([
    ...rows.map((row) => fighterOf(row, byRow.get(row.id))),
    ...unlisted.map((each) => fighterOf(undefined, each)),
  ]);
}
