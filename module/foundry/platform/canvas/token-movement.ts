// Tokens on the canvas while they are dragged, moved by keys, or drawn between two places.
import { toFx, toPixels } from "../../../../geometry/basics/fixed.ts";
import { minus, samePoint, type Point } from "../../../../geometry/basics/point.ts";
import type { Press } from "../../../client/motion/stepping.ts";

/** A token's top left, in pixels. */
type Corner = { x: number; y: number };
type Waypoint = Corner & { intermediate?: boolean };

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

/**
 * The drags that this user has begun and not released. Foundry has no hook for them, but keeps each one's path on its
 * token for the ruler: https://foundryvtt.com/api/v14/interfaces/foundry.types.TokenPlannedMovement.html
 */
export function dragsInProgress(): Drag[] {
  return canvas.tokens!.controlled.flatMap((token) => {
    // The first is where the drag began.
    const path = (token as unknown as Planning)._plannedMovement?.[game.user.id!]?.foundPath?.slice(1) ?? [];
    const waypoints = centresAlong(token.document, path);
    return waypoints.length === 0 ? [] : [{ tokenId: token.id, waypoints }];
  });
}

let isHeld = false;

/** Foundry's hook does not say whether a key is repeating. */
export function watchKeys(): void {
  addEventListener("keydown", ({ repeat }) => (isHeld = repeat), { capture: true });
}

/**
 * A move by keyboard, as a direction. Foundry aims it from where it takes the token to be, which lags behind the keys.
 * Null for a move that goes nowhere on the map, such as a change of elevation.
 */
export function pressOf(token: TokenDocument, origin: Corner, destination: Corner): Press | null {
  if (samePoint(origin, destination)) return null;
  const snapped = ({ x, y }: Corner): Corner => token.getSnappedPosition({ x, y });
  const centre = token.getCenterPoint({ x: 0, y: 0 });
  const snap = ({ x, y }: Point): Point => {
    const corner = snapped(minus({ x: toPixels(x), y: toPixels(y) }, centre));
    return { x: toFx(corner.x + centre.x), y: toFx(corner.y + centre.y) };
  };
  let by = minus(destination, snapped(origin));
  // From between two spaces, Foundry may aim at the nearer one.
  if (Math.hypot(by.x, by.y) < 1) {
    const { x, y } = minus(destination, origin);
    const [longer, { size }] = [Math.max(Math.abs(x), Math.abs(y)), token.parent!.grid];
    by = { x: Math.round(x / longer) * size, y: Math.round(y / longer) * size };
  }
  return { by: { x: toFx(by.x), y: toFx(by.y) }, snap, isHeld };
}

/**
 * Draws a token away from where its document is, until the document's next update. Foundry's own animations do the
 * same: they change the prepared values and leave the source alone (https://github.com/foundryvtt/foundryvtt/issues/10427).
 */
export function pose(token: TokenDocument, { x, y, rotation }: Corner & { rotation: number }): void {
  if (!token.object || (token.x === x && token.y === y && token.rotation === rotation)) return;
  Object.assign(token, { x, y, rotation });
  token.object.renderFlags.set({ refreshPosition: true, refreshRotation: true });
}
