// Where a player's tokens are drawn between snapshots. It reads what was disclosed, changes none of it, and sends
// nothing. Times are in milliseconds, and never go back.
import type { Entity, Intent, PlayerMessage } from "../../../schemas/wire/messages.ts";
import type { Disclosed } from "../view/disclosed.ts";
import { MovePreviewer } from "./move-preview.ts";
import { MovingToken, type MotionContext, type OnAnswer } from "./moving-token.ts";
import type { Press, Walk } from "./stepping.ts";

export class Motion {
  private readonly context: MotionContext;
  private tokens = new Map<number, MovingToken>();
  private floor: number | undefined;
  private isLive = false;

  /** With reduced motion nothing slides. A player's own token still sets off at once, since it has to travel anyway. */
  constructor(
    private readonly disclosed: Disclosed,
    isReduced: () => boolean,
  ) {
    this.context = { disclosed, preview: new MovePreviewer(), isReduced };
  }

  /** Once the message is part of `disclosed`. */
  receive(message: PlayerMessage, now: number): void {
    if (message.kind === "Scenery" && message.floor !== this.floor) {
      this.floor = message.floor;
      this.tokens.clear();
    }
    if (message.kind !== "Snapshot") return;
    const before = this.tokens;
    this.tokens = new Map();
    this.isLive = true;
    for (const entity of message.entities) {
      const token = before.get(entity.id);
      token?.observe(entity, now);
      this.tokens.set(entity.id, token ?? new MovingToken(entity, this.context));
    }
  }

  /** For a lost connection: the view is the last snapshot, and nothing is predicted until the next. */
  freeze(): void {
    this.isLive = false;
    for (const token of this.tokens.values()) token.halt();
  }

  /** Stairs bring no snapshot if the tokens stand as they did on the last floor, so one may have to be made here. */
  private tokenOf(id: number): MovingToken | undefined {
    const entity = this.disclosed.entities.find((each) => each.id === id);
    if (entity && !this.tokens.has(id)) this.tokens.set(id, new MovingToken(entity, this.context));
    return this.tokens.get(id);
  }

  /** The walk that an arrow key asks for. Null if the token has enough to do. */
  walkFor(entity: number, press: Press, now: number): Walk | null {
    return this.tokenOf(entity)?.walkFor(press, now) ?? null;
  }

  /** As an intent is sent. If it is predicted, this returns what to call with its answer. */
  predict(intent: Intent, now: number): OnAnswer | undefined {
    return intent.kind === "Walk" && this.isLive ? this.tokenOf(intent.entity)?.predict(intent, now) : undefined;
  }

  /** Whether a later frame may differ without any news. */
  isMovingAt(now: number): boolean {
    for (const token of this.tokens.values()) if (token.isMovingAt(now)) return true;
    return false;
  }

  /** At rest this is the snapshot's own array, so a layer can tell that it has nothing to do. */
  entitiesAt(now: number): readonly Entity[] {
    const { entities } = this.disclosed;
    if (!this.isMovingAt(now)) return entities;
    return entities.map((entity) => this.tokens.get(entity.id)?.drawnAt(now) ?? entity);
  }
}
