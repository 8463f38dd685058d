// A move by keyboard, as a direction. Foundry aims it from where it takes the token to be, which lags behind the keys.
import { toFx, toPixels } from "../../../geometry/basics/fixed.ts";
import { minus, samePoint, type Point } from "../../../geometry/basics/point.ts";
import type { Press } from "../../client/motion/stepping.ts";

type Corner = { x: number; y: number };

let isHeld = false;

/** Foundry's hook does not say whether a key is repeating. */
export function watchKeys(): void {
  addEventListener("keydown", ({ repeat }) => (isHeld = repeat), { capture: true });
}

/** Null for a move that goes nowhere on the map, such as a change of elevation. */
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
