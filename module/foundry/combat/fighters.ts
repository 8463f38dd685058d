// Everyone in a fight, as only a keeper's browser can know them.
import type { Encounter, FightActor, FightToken, Row } from "./encounters.ts";
import { npcFightersIn, type NpcFighter } from "./npc-combat-flag.ts";
import { inOrder, type Contender } from "./order.ts";

export interface Fighter extends Contender {
  readonly row: Row | undefined;
  readonly npc: NpcFighter | undefined;
  readonly token: FightToken | null;
  readonly actor: FightActor | null;
}

/** DEX as of the keeper's last act. A player who could have it read again could search for an NPC's with their own. */
const dexterities = new Map<string, number>();

export function rereadDex(actor?: FightActor): void {
  if (actor) dexterities.delete(actor.uuid);
  else dexterities.clear();
}

function dexOf(actor: FightActor | null): number {
  if (actor === null) return 0;
  if (!dexterities.has(actor.uuid)) dexterities.set(actor.uuid, Number(actor.system.characteristics?.dex?.value) || 0);
  return dexterities.get(actor.uuid)!;
}

function fighterOf(row: Row | undefined, npc: NpcFighter | undefined): Fighter {
  const token = npc?.document ?? row!.token;
  const actor = token?.actor ?? row?.actor ?? null;
  return {
    row,
    npc,
    token,
    actor,
    key: token?.id ?? row!.id,
    dex: dexOf(actor),
    hasGun: row ? row.flags.CoC7?.hasGun === true : npc!.hasGun,
    isListed: row !== undefined || npc!.stage === "due",
  };
}

/** In their true order. Without an encounter, those who wait for one. */
export function fightersOf(encounter: Encounter | undefined): Fighter[] {
  const rows = encounter?.combatants.contents ?? [];
  const npc = game.scenes.contents
    .flatMap(({ id }) => npcFightersIn(id))
    .filter(({ combat }) => combat === (encounter?.id ?? ""));
  const byRow = new Map(npc.map((each) => [each.row, each]));
  const unlisted = npc.filter(({ row, stage }) => stage !== "listed" && !encounter?.combatants.get(row));
  return inOrder([
    ...rows.map((row) => fighterOf(row, byRow.get(row.id))),
    ...unlisted.map((each) => fighterOf(undefined, each)),
  ]);
}
