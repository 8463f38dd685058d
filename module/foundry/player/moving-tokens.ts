import type { PlayerClient } from "../../client/connection/player-client.ts";
import { pose } from "../platform/canvas/token-movement.ts";
import { idFor } from "../platform/local-ids.ts";
import { cornerOf } from "./local-documents.ts";

/** Draws Foundry's tokens where the client's motion has them. It is on the ticker only while one moves. */
export class MovingTokens {
  private isTicking = false;
  private readonly tick = (): void => this.draw();

  constructor(
    private readonly sceneId: string,
    private readonly client: PlayerClient,
  ) {}

  /** After anything that may have set a token going, or put one back where its document is. */
  draw(): void {
    if (!canvas.ready) return this.stop();
    const [{ motion, disclosed }, now] = [this.client, performance.now()];
    const tokens = game.scenes.get(this.sceneId)?.tokens;
    for (const entity of motion.entitiesAt(now)) {
      const token = tokens?.get(idFor(entity.id));
      if (token) pose(token, { ...cornerOf(entity, disclosed), rotation: entity.rotation });
    }
    if (!motion.isMovingAt(now)) return this.stop();
    // Ahead of Foundry's own work in a frame.
    if (!this.isTicking) canvas.app!.ticker.add(this.tick, undefined, PIXI.UPDATE_PRIORITY.INTERACTION);
    this.isTicking = true;
  }

  stop(): void {
    if (this.isTicking) canvas.app!.ticker.remove(this.tick);
    this.isTicking = false;
  }
}
