import { FX_PER_PIXEL } from "../../../geometry/basics/fixed.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { MovePreviewer, type MovePreview } from "../../client/motion/move-preview.ts";
import { MovePreviewLayer } from "../../client/rendering/move-preview-layer.ts";
import { dragsInProgress } from "../platform/canvas/token-movement.ts";
import { aliasOf } from "../platform/local-ids.ts";
import type { PlayerConnection } from "./connection.ts";

/** Over Foundry's own ruler, which follows the same path and knows of no wall. */
const Z_INDEX = 1e6;

/** Draws the way of each token that a player is dragging. It only reads, and has no say in what a release sends. */
export function previewDrags(connection: PlayerConnection): void {
  const previewer = new MovePreviewer();
  let layer: MovePreviewLayer | null = null;

  function previews(): MovePreview[] {
    const { disclosed } = connection;
    return dragsInProgress().flatMap(({ tokenId, waypoints }) => {
      // A walk begins where the token is by then, which may not be where it was picked up.
      const token = disclosed?.entities.find(({ id }) => id === aliasOf(tokenId));
      // A frozen view proves nothing about now.
      if (token === undefined || connection.situation !== "playing") return [];
      return previewer.of(disclosed!, [token, ...waypoints.slice(0, limits.waypointsMax.value)]);
    });
  }
  function draw(): void {
    if (layer?.destroyed !== false) return;
    const cellSize = connection.disclosed?.scenery?.gridSize ?? 1;
    layer.scale.set(cellSize / FX_PER_PIXEL);
    layer.show(connection.disclosed ? previews() : [], cellSize);
  }
  function attach(): void {
    if (layer !== null) return;
    layer = Object.assign(new MovePreviewLayer(), { eventMode: "none", zIndex: Z_INDEX } as const);
    canvas.interface!.addChild(layer as never);
    canvas.app!.ticker.add(draw);
  }

  Hooks.on("canvasReady", attach);
  Hooks.on("canvasTearDown", () => {
    canvas.app!.ticker.remove(draw);
    if (layer?.destroyed === false) layer.destroy();
    layer = null;
  });
  if (canvas.ready) attach();
}
