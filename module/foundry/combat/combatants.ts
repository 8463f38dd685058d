// Everyone in a fight, as only a keeper's browser can know them.
import type { Encounter, FightActor, FightToken, Row } from "./documents.ts";
import { enlistedIn, type Enlisted } from "./npc-combat-flag.ts";
import { inOrder, type Contender } from "./order.ts";

export interface Member extends Contender {
  readonly row: Row | undefined;
  readonly enlisted: Enlisted | undefined;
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

function memberOf(row: Row | undefined, enlisted: Enlisted | undefined): Member {
  const token = enlisted?.document ?? row!.token;
  const actor = token?.actor ?? row?.actor ?? null;
  return {
    row,
    enlisted,
    token,
    actor,
    key: token?.id ?? row!.id,
    dex: dexOf(actor),
    hasGun: row ? row.flags.CoC7?.hasGun === true : enlisted!.hasGun,
    isListed: row !== undefined || enlisted!.stage === "due",
  };
}

/** In their true order. Without an encounter, those who wait for one. */
export function lineupOf(encounter: Encounter | undefined): Member[] {
  const rows = encounter?.combatants.contents ?? [];
  const enlisted = game.scenes.contents
    .flatMap(({ id }) => enlistedIn(id))
    .filter(({ combat }) => combat === (encounter?.id ?? ""));
  const byRow = new Map(enlisted.map((each) => [each.row, each]));
  const unlisted = enlisted.filter(({ row, stage }) => stage !== "listed" && !encounter?.combatants.get(row));
  return inOrder([
    ...rows.map((row) => memberOf(row, byRow.get(row.id))),
    ...unlisted.map((each) => memberOf(undefined, each)),
  ]);
}
