import { FX_PER_PIXEL } from "../../../geometry/basics/fixed.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { MovePreviewLayer } from "../../client/drawing/move-preview-layer.ts";
import { MovePreviewer, type MovePreview } from "../../client/motion/move-preview.ts";
import type { Disclosed } from "../../client/view/disclosed.ts";
import { dragsInProgress } from "../platform/canvas/token-movement.ts";
import { aliasOf } from "../platform/local-ids.ts";
import type { PlayerConnection } from "./connection.ts";

/** Over Foundry's own ruler, which follows the same path and knows of no wall. */
const Z_INDEX = 1e6;

/** Draws the way of each token that a player is dragging. It only reads, and has no say in what a release sends. */
export class DragPreview {
  private readonly preview = new MovePreviewer();
  private layer: MovePreviewLayer | null = null;
  private readonly tick = (): void => this.draw();

  constructor(private readonly connection: PlayerConnection) {
    Hooks.on("canvasReady", () => this.attach());
    Hooks.on("canvasTearDown", () => this.detach());
    if (canvas.ready) this.attach();
  }

  private attach(): void {
    if (this.layer !== null) return;
    this.layer = Object.assign(new MovePreviewLayer(), { eventMode: "none", zIndex: Z_INDEX } as const);
    canvas.interface!.addChild(this.layer as never);
    canvas.app!.ticker.add(this.tick);
  }

  private detach(): void {
    canvas.app!.ticker.remove(this.tick);
    if (this.layer?.destroyed === false) this.layer.destroy();
    this.layer = null;
  }

  private draw(): void {
    if (this.layer?.destroyed !== false) return;
    const { disclosed } = this.connection;
    const cellSize = disclosed?.scenery?.gridSize ?? 1;
    this.layer.scale.set(cellSize / FX_PER_PIXEL);
    this.layer.show(disclosed ? this.waysIn(disclosed) : [], cellSize);
  }

  private waysIn(disclosed: Disclosed): MovePreview[] {
    return dragsInProgress().flatMap(({ tokenId, waypoints }) => {
      // A walk begins where the token is by then, which may not be where it was picked up.
      const token = disclosed.entities.find(({ id }) => id === aliasOf(tokenId));
      // A frozen view proves nothing about now.
      if (token === undefined || this.connection.situation !== "playing") return [];
      return this.preview.of(disclosed, [token, ...waypoints.slice(0, limits.waypointsMax.value)]);
    });
  }
}
