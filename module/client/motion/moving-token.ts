import { boxContains, canvasOf, dot, minus, samePoint, type Point } from "../../../geometry/basics/point.ts";
import type { Entity, IntentResult } from "../../../schemas/wire/messages.ts";
import type { Disclosed } from "../view/disclosed.ts";
import type { MovePreviewer } from "./move-preview.ts";
import { gap, rounded, squareOf } from "./pace.ts";
import { Prediction, type FindStop } from "./prediction.ts";
import { waypointsFor, type Press, type Walk } from "./stepping.ts";
import { Track } from "./track.ts";

/** In grid squares. A diagonal step slides, and anything longer was a placing. */
const SLIDE_MAX = 1.5;
/** Keys repeat faster than the authority takes intents. */
const REPEAT_MS = 90;
/** The cosine within which two headings meet the same obstacle: a little over 45 degrees. */
const SAME_WAY = 0.7;

export type OnAnswer = (result: IntentResult, now: number) => void;

export interface MotionContext {
  readonly disclosed: Disclosed;
  readonly preview: MovePreviewer;
  readonly isReduced: () => boolean;
}

/** Where one token is drawn: by its prediction while there is one, and otherwise by its track. */
export class MovingToken {
  private track: Track;
  private prediction: Prediction | null = null;
  private followed: Walk | null = null;
  private pressed: { press: Press; walk: Walk; time: number } | null = null;
  /** Which way the drawing last overshot, until the token moves. So a key held at an unseen wall lunges only once. */
  private bump: Point | null = null;
  private readonly findStop: FindStop = (points) => this.context.preview.stopOn(this.context.disclosed, points);

  constructor(
    private entity: Entity,
    private readonly context: MotionContext,
  ) {
    this.track = new Track(entity);
  }

  private get square(): number {
    return squareOf(this.context.disclosed);
  }

  isMovingAt(now: number): boolean {
    return this.prediction !== null || this.track.isMovingAt(now);
  }

  drawnAt(now: number): Entity {
    this.advanceTo(now);
    if (!this.isMovingAt(now)) return this.entity;
    const pose = this.track.poseAt(now);
    return { ...this.entity, ...(this.prediction?.at ?? rounded(pose)), rotation: pose.rotation };
  }

  observe(entity: Entity, now: number): void {
    this.advanceTo(now);
    const moved = gap(this.entity, entity);
    this.entity = entity;
    if (moved > 0) this.bump = null;
    if (moved > SLIDE_MAX * this.square) return this.halt();
    if (this.context.isReduced()) this.track = new Track(entity);
    else this.track.add(entity, this.square, now);
    this.prediction?.observe(entity, now);
    this.advanceTo(now);
  }

  /** Puts it where the authority last said, at once. */
  halt(): void {
    [this.track, this.prediction] = [new Track(this.entity), null];
  }

  walkFor(press: Press, now: number): Walk | null {
    this.advanceTo(now);
    const { entity, prediction, pressed } = this;
    if (press.isHeld && pressed && now - pressed.time < REPEAT_MS) return null;
    const before = pressed?.walk === this.followed ? pressed.press : undefined;
    const { square, findStop } = this;
    const waypoints = waypointsFor(press, { authority: entity, prediction, before }, { square, findStop });
    if (waypoints === null) return null;
    this.pressed = { press, walk: { kind: "Walk", entity: entity.id, waypoints }, time: now };
    return this.pressed.walk;
  }

  predict(walk: Walk, now: number): OnAnswer | undefined {
    const { x, y } = this.drawnAt(now);
    if (!this.isLikelyToMove(walk)) return undefined;
    const prediction = (this.prediction ??= new Prediction({ x, y }, this.entity, this.square, this.findStop, now));
    const accept = prediction.follow(walk.waypoints, now);
    this.followed = walk;
    return (result, then) => {
      this.advanceTo(then);
      if (this.prediction !== prediction) return;
      if (result === "done") accept(then);
      else this.endPrediction(then);
    };
  }

  private isLikelyToMove({ waypoints }: Walk): boolean {
    const { scenery, attributes } = this.context.disclosed;
    // Only an owner is told a gait.
    if (!scenery || !attributes.get(this.entity.id)?.gait) return false;
    if (waypoints.length === 0 || !waypoints.every((point) => boxContains(canvasOf(scenery), point))) return false;
    if (this.bump === null || this.prediction !== null) return true;
    const first = waypoints.find((point) => !samePoint(point, this.entity)) ?? this.entity;
    return dot(minus(first, this.entity), this.bump) <= SAME_WAY * gap(first, this.entity);
  }

  private advanceTo(now: number): void {
    const { prediction } = this;
    prediction?.advanceTo(now);
    if (!prediction?.isOver) return;
    this.bump = prediction.overshoot;
    this.endPrediction(now);
  }

  private endPrediction(now: number): void {
    if (this.context.isReduced()) return this.halt();
    this.track.resumeFrom(this.prediction!.at, this.square, now);
    this.prediction = null;
  }
}
