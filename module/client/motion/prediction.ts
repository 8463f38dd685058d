// A player's own walk, drawn before the authority has heard of it. The authority takes the same way a round trip
// later, so its snapshots are expected to trail. They are used only to tell when the guess has gone wrong.
import { dot, minus, samePoint, type Point } from "../../../geometry/basics/point.ts";
import { TICK_MS } from "../../../schemas/limits/quantities.ts";
import type { Stop } from "./move-preview.ts";
import { between, gap, MS_PER_SQUARE, rounded, strideOf } from "./pace.ts";

/** In grid squares from the authority's token. It covers a round trip of about 450 ms. */
const LEAD_MAX = 3;
/** A walking token is in every tick's snapshot, so one that is silent for this long has stopped. */
const SILENCE_MS = 300;
const ANSWER_MS = 1500;
const HITCH_MS = 100;
/** In grid squares: walls are known only to a fog cell, and less well at a slant. */
const STOP_TOLERANCE = 0.5;
/** So that the lead is checked along the way, however rare frames are. */
const SLICE_MS = 10;
const REMEMBERED = 128;

export type FindStop = (points: readonly Point[]) => Stop | null;

export class Prediction {
  /** The waypoints that the drawing has yet to reach. */
  private ahead: readonly Point[] = [];
  private stop: Stop | null = null;
  private legStart: Point;
  private legMs = 0;
  private restMs = 0;
  /** Where the authority may end a stride early without anything being wrong. */
  private waypoints: readonly Point[] = [];
  private stops: readonly Point[] = [];
  private unanswered = 0;
  /** The authority's token may be standing still until the next intent reaches it. */
  private mayBeWaiting = true;
  private deadline = Infinity;
  private hasFailed = false;
  private wasAccepted = false;
  private heading: Point = { x: 0, y: 0 };

  constructor(
    private place: Point,
    private authority: Point,
    private readonly square: number,
    private readonly findStop: FindStop,
    private time: number,
  ) {
    this.legStart = place;
  }

  get at(): Point {
    return rounded(this.place);
  }

  get isBarred(): boolean {
    return this.stop !== null;
  }

  /** What is left to draw. Its last point is where the token will stand, even once it does. */
  get route(): Point[] {
    if (this.stop) return [...this.ahead.slice(0, this.stop.leg), this.stop.at];
    return this.ahead.length > 0 ? [...this.ahead] : [this.at];
  }

  get isOver(): boolean {
    const hasArrived = this.ahead.length === 0 && this.unanswered === 0 && samePoint(this.at, this.authority);
    return hasArrived || this.hasFailed || this.time >= this.deadline;
  }

  /** Which way the drawing went past where an accepted walk ended, as a unit vector. Null if it did not. */
  get overshoot(): Point | null {
    const [past, length] = [minus(this.place, this.authority), gap(this.place, this.authority)];
    const isPast = this.wasAccepted && length > STOP_TOLERANCE * this.square && dot(past, this.heading) > 0;
    return isPast ? { x: past.x / length, y: past.y / length } : null;
  }

  /** A new walk replaces the last, as it does in the authority. Returns what to call when it is accepted. */
  follow(waypoints: readonly Point[], now: number): (now: number) => void {
    if (this.ahead.length === 0) this.restMs = 0;
    this.ahead = waypoints.slice(waypoints[0] && samePoint(waypoints[0], this.at) ? 1 : 0);
    this.waypoints = [...this.waypoints, ...waypoints].slice(-REMEMBERED);
    this.legStart = this.at;
    this.lookAhead();
    this.unanswered++;
    if (this.mayBeWaiting) this.deadline = now + ANSWER_MS;
    const { route, place, authority } = this;
    const leadsFrom = (start: Point): boolean =>
      route.some((point) => gap(point, start) > STOP_TOLERANCE * this.square);
    return (then) => {
      this.wasAccepted = true;
      // It has had this walk and stayed put, as at a window. More of the same must not put off giving up.
      if (samePoint(authority, this.authority) && leadsFrom(authority)) this.mayBeWaiting = false;
      if (--this.unanswered > 0 && !leadsFrom(place)) return;
      // The reply comes after the snapshot of the walk's first stride.
      this.deadline = Math.min(this.deadline, then + SILENCE_MS);
    };
  }

  /** Called for each snapshot, since walls come into view on the way. */
  observe(authority: Point, now: number): void {
    const moved = gap(this.authority, authority);
    this.authority = authority;
    this.lookAhead();
    if (moved === 0) return;
    const stride = strideOf(this.square);
    const isAtWaypoint = this.waypoints.some((point) => samePoint(point, authority));
    const isAtStop = this.stops.some((point) => gap(point, authority) <= STOP_TOLERANCE * this.square);
    // Rounding takes up to a unit from a whole stride.
    const wasStopped = moved < stride - 2 && !isAtWaypoint;
    const goesOn = isAtStop && (this.unanswered > 0 || !this.isBarred);
    if ((wasStopped && !goesOn) || gap(this.place, authority) > LEAD_MAX * this.square + stride) this.hasFailed = true;
    this.mayBeWaiting = isAtWaypoint || isAtStop;
    this.deadline = now + (this.mayBeWaiting && this.unanswered > 0 ? ANSWER_MS : SILENCE_MS);
  }

  advanceTo(now: number): void {
    // After a hitch, snapshots may be waiting behind this frame. That silence was not the authority's.
    this.deadline += Math.max(now - this.time - HITCH_MS, 0);
    const end = Math.min(now, this.deadline, this.time + ANSWER_MS);
    for (let time = this.time; time < end; time += SLICE_MS) this.advance(Math.min(SLICE_MS, end - time));
    this.time = Math.max(this.time, now);
  }

  private lookAhead(): void {
    this.stop = this.findStop([this.legStart, ...this.ahead]);
    if (this.stop) this.stops = [...this.stops, this.stop.at].slice(-REMEMBERED);
  }

  private advance(ms: number): void {
    const rested = Math.min(this.restMs, ms);
    this.restMs -= rested;
    const isStopping = this.stop?.leg === 0;
    const target = isStopping ? this.stop!.at : this.ahead[0];
    if (target === undefined || rested === ms) return;
    const needed = (gap(this.place, target) / this.square) * MS_PER_SQUARE;
    const spent = Math.min(needed, ms - rested);
    const next = spent === needed ? target : between(this.place, target, spent / needed);
    const lead = gap(next, this.authority);
    if (lead > LEAD_MAX * this.square && lead > gap(this.place, this.authority)) return;
    if (spent > 0) this.heading = minus(next, this.place);
    this.place = next;
    this.legMs += spent;
    if (next !== target || isStopping) return;
    // The authority ends a tick at each waypoint. Without the same pause, the drawing would gain at every corner.
    const ticks = Math.ceil(this.legMs / TICK_MS - 1e-6);
    this.restMs = Math.max(ticks * TICK_MS - this.legMs - (ms - rested - spent), 0);
    [this.legStart, this.legMs, this.ahead] = [target, 0, this.ahead.slice(1)];
    this.stop &&= { ...this.stop, leg: this.stop.leg - 1 };
  }
}
