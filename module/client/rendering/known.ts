// What a player holds, as things to draw.
import type { Entity, Scenery } from "../../../schemas/wire/messages.ts";
import type { Disclosed } from "../view/disclosed.ts";
import type { DrawnToken } from "./token-layer.ts";
import type { DrawnWall } from "./wall-layer.ts";

export type KnownWall = DrawnWall & { id?: number };

export function wallsOf({ walls, doors, gridSize: cell }: Scenery): KnownWall[] {
  return [
    ...walls.map(({ fromColumn, fromRow, toColumn, toRow }): KnownWall => ({
      a: { x: fromColumn * cell, y: fromRow * cell },
      b: { x: toColumn * cell, y: toRow * cell },
      kind: "wall",
      state: "closed",
    })),
    ...doors.map((door): KnownWall => ({ ...door, kind: "door" })),
  ];
}

/** A player's character goes by its actor's name, which is in Foundry for all to read. */
export function tokensOf(
  { attributes }: Disclosed,
  entities: readonly Entity[],
  actorName?: (id: string) => string | undefined,
): DrawnToken[] {
  return entities.map(({ id, x, y, observer }) => {
    const { name, actor, width, height } = attributes.get(id)!;
    const known = name ?? (actor === null ? null : (actorName?.(actor) ?? null));
    return { id, name: known, at: { x, y }, width, height, isFriend: observer };
  });
}
