// The drags that this user has begun and not released. Foundry has no hook for them, but keeps each one's path on its
// token for the ruler: https://foundryvtt.com/api/v14/interfaces/foundry.types.TokenPlannedMovement.html
import { toFx } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../geometry/basics/point.ts";

type Waypoint = { x: number; y: number; intermediate?: boolean };

/** The member is not public, so if it ever goes there is no preview, and nothing else is lost. */
type Planning = { _plannedMovement?: Record<string, { foundPath?: readonly Waypoint[] } | undefined> };

export interface Drag {
  readonly tokenId: string;
  readonly waypoints: readonly Point[];
}

/** The token's centre at each corner of a path, and at its end. */
export const centresAlong = (token: TokenDocument, path: readonly Waypoint[]): Point[] =>
  path
    .filter(({ intermediate }, index) => !intermediate || index === path.length - 1)
    .map(({ x, y }) => token.getCenterPoint({ x, y }))
    .map(({ x, y }) => ({ x: toFx(x), y: toFx(y) }));

export function dragsInProgress(): Drag[] {
  return canvas.tokens!.controlled.flatMap((token) => {
    // The first is where the drag began.
    const path = (token as unknown as Planning)._plannedMovement?.[game.user.id!]?.foundPath?.slice(1) ?? [];
    const waypoints = centresAlong(token.document, path);
    return waypoints.length === 0 ? [] : [{ tokenId: token.id, waypoints }];
  });
}
