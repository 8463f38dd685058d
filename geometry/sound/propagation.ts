// Sound takes the least attenuated route. Every loss is counted as the distance in open air that would cost as much,
// so losses add along a route and a sound's strength is how much further it would carry.
import { floorDivide, ONE, type Fx } from "../basics/fixed.ts";
import {
  boxAround,
  boxesMeet,
  comparePoints,
  distance,
  middleOf,
  spansNearBox,
  widen,
  type Box,
  type Point,
} from "../basics/point.ts";
import { sideOf } from "../basics/predicates.ts";
import { Lattice, type Start } from "../routes/lattice.ts";
import { horizonFrom } from "../sight/horizon.ts";
import type { OccluderSet } from "../walls/occluder-set.ts";
import { attenuationBy, isPlainDoor, isWindow, type Occluder } from "../walls/occluder.ts";
import { SearchResult } from "./search-result.ts";

/** Where a sound comes into a listener's clear line. */
export interface Aperture {
  readonly at: Point;
  /** How much further the sound would carry from there. */
  readonly strength: Fx;
  /** It comes there from another floor. */
  readonly isFromBeyond: boolean;
}

/** Everywhere that one sound gets to, whoever listens. */
export interface SoundField {
  readonly radius: Fx;
  readonly origin: Point;
  /** It began on another floor, and has come into this one at many points. */
  readonly isBeyond: boolean;
  readonly reached: SearchResult;
  /** The steps that are the middles of doors and windows, each with its place among the occluders. */
  readonly portals: ReadonlyMap<number, number>;
  /** Holds every wall that had a part in it. */
  readonly box: Box;
}

interface Candidate {
  readonly step: number;
  /** What the sound has lost on the listener's side of this point. */
  readonly cost: Fx;
  /** Lowest for the least attenuated route to the listener. */
  readonly rank: number;
  readonly portal?: Occluder;
}

/** What stays as it is when a door opens. */
interface Shared {
  readonly lattice: Lattice;
  /** The places of doors and windows, by their middles. A secret door is never among them, open or shut. */
  readonly portals: ReadonlyMap<Point, number>;
}

function sharedOf({ all }: OccluderSet, bounds: Box, spacing: Fx): Shared {
  const portals = new Map<Point, number>();
  all.forEach((each, place) => (isPlainDoor(each) || isWindow(each)) && portals.set(middleOf(each), place));
  return { portals, lattice: new Lattice(bounds, spacing, [...portals.keys()].sort(comparePoints)) };
}

export class Acoustics {
  private readonly stepCost = (from: Point, to: Point): Fx => distance(from, to) + this.lossThrough(from, to);

  constructor(
    readonly occluders: OccluderSet,
    private readonly bounds: Box,
    private readonly spacing: Fx,
    /** The distance in open air that halves a sound. */
    private readonly halvingDistance: Fx,
    private readonly shared = sharedOf(occluders, bounds, spacing),
  ) {}

  /** For the same occluders with their doors in other states. */
  among(occluders: OccluderSet): Acoustics {
    return new Acoustics(occluders, this.bounds, this.spacing, this.halvingDistance, this.shared);
  }

  private lossThrough(from: Point, to: Point): Fx {
    return floorDivide(this.occluders.soundAttenuationAlong(from, to) * this.halvingDistance, ONE);
  }

  private hasClearLine(listener: Point, point: Point, except?: Occluder): boolean {
    const muffles = (occluder: Occluder): boolean => occluder !== except && attenuationBy("sound", point, occluder) > 0;
    return (
      this.occluders.isClear("sight", listener, point, except) &&
      !this.occluders.crossedBy(point, listener, "sound").some(muffles)
    );
  }

  private spread(start: Point | readonly Start[], radius: Fx, origin: Point): SoundField {
    const [reached, portals, box] = [new SearchResult(), new Map<number, number>(), boxAround([])];
    for (const step of this.shared.lattice.spread(start, this.stepCost)) {
      if (step.cost >= radius) break;
      reached.add(step);
      widen(box, step.point, 2 * this.spacing);
      const place = this.shared.portals.get(step.point);
      if (place !== undefined) portals.set(step.order, place);
    }
    reached.trim();
    return { radius, origin, isBeyond: start !== origin, reached, portals, box };
  }

  fieldOf(origin: Point, radius: Fx): SoundField {
    return this.spread(origin, radius, origin);
  }

  /** A sound that has filled the floor above or below, and comes into this one wherever it reached there. */
  fieldBeyond(field: SoundField, lossAt: (point: Point) => Fx): SoundField {
    const { reached } = field;
    const starts = new Map<Point, Start>();
    for (let step = 0; step < reached.length; step++) {
      const point = this.shared.lattice.centreAt(reached.point(step));
      if (point === undefined || starts.has(point)) continue;
      const cost = reached.cost(step) + lossAt(point);
      if (cost < field.radius) starts.set(point, { point, cost });
    }
    return this.spread([...starts.values()], field.radius, field.origin);
  }

  /** `carries` says whether a sound of some strength crosses a clear line of some length. */
  apertureOf(field: SoundField, listener: Point, carries: (strength: Fx, length: Fx) => boolean): Aperture | null {
    // Whatever `carries` allows, no sound goes further than it would in open air.
    if (distance(field.origin, listener) > field.radius) return null;
    const { reached } = field;

    // The aperture is chosen before asking whether it is heard, or a sound would creep toward a distant listener.
    const best = this.bestInClearLine(field, listener);
    if (best === undefined) return null;

    let { step, cost } = best;
    for (let before = reached.previous(step); !best.portal && before !== null; before = reached.previous(step)) {
      if (!this.hasClearLine(listener, reached.point(before))) break;
      step = before;
      cost = reached.cost(step);
    }
    const [at, strength] = [reached.point(step), field.radius - cost];
    return strength > 0 && carries(strength, distance(at, listener))
      ? { at, strength, isFromBeyond: field.isBeyond && reached.previous(step) === null }
      : null;
  }

  private bestInClearLine({ reached, portals, box, isBeyond }: SoundField, listener: Point): Candidate | undefined {
    const inLine = horizonFrom(this.occluders, listener).box;
    if (!boxesMeet(box, inLine)) return undefined;
    let best: Candidate | undefined;
    const isAhead = (rank: number, point: Point): boolean =>
      best === undefined ||
      rank < best.rank ||
      (rank === best.rank && comparePoints(point, reached.point(best.step)) < 0);

    portals.forEach((place, step) => {
      const [portal, point] = [this.occluders.all[place]!, reached.point(step)];
      if (!spansNearBox(inLine, portal, 1)) return;
      // A sound that only passes in front of a door does not come from it.
      if (sideOf(portal, reached.point(reached.previous(step)!)) === sideOf(portal, listener)) return;
      if (!this.hasClearLine(listener, point, portal)) return;
      // The middle lies on one side of its door, so the door's loss is in the route or in the last line, never both.
      const cost = reached.cost(step) + this.lossThrough(point, listener);
      // A route through any part of a door is heard at its middle, although the detour makes that a little longer.
      const rank = cost + distance(point, listener) - distance(portal.a, portal.b) - this.spacing;
      if (isAhead(rank, point)) best = { step, cost, rank, portal };
    });
    const { minX, minY, maxX, maxY } = inLine;
    for (let step = 0; step < reached.length; step++) {
      const cost = reached.cost(step);
      const most = best === undefined ? Infinity : best.rank;
      const isOrigin = step === 0 && !isBeyond;
      if (cost > most && !isOrigin) break;
      const x = reached.x(step);
      const y = reached.y(step);
      if (x < minX || x > maxX || y < minY || y > maxY) continue;
      const point = { x, y };
      const rank = isOrigin ? -Infinity : cost + distance(point, listener);
      if (rank > most) continue;
      if (!this.occluders.isClear("sight", listener, point) || !isAhead(rank, point) || portals.has(step)) continue;
      if (this.hasClearLine(listener, point)) best = { step, cost, rank };
    }
    return best;
  }
}
