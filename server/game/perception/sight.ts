import { floorDivide, roundDivide, type Fx } from "../../../geometry/basics/fixed.ts";
import { boxAround, boxContains, isNearBox, type Point, type Segment } from "../../../geometry/basics/point.ts";
import { cellsMeeting } from "../../../geometry/cells/area.ts";
import { beamContains, type Beam } from "../../../geometry/sight/beam.ts";
import { horizonFrom, type Horizon } from "../../../geometry/sight/horizon.ts";
import { cellsInBeam } from "../../../geometry/sight/mask.ts";
import type { OccluderSet } from "../../../geometry/walls/occluder-set.ts";
import type { Occluder } from "../../../geometry/walls/occluder.ts";
import { eachOf, isExposed, middleOfPiece, type Pieces } from "../../../geometry/walls/segment-pieces.ts";
import type { Obscurity } from "../../../schemas/wire/messages.ts";
import { TokenMemo } from "../../basics/memo.ts";
import { isUnder } from "../scene/covers.ts";
import { cellSizeOf, mapOf, type Token, type Vision } from "../scene/model.ts";
import type { Surroundings } from "./lamps.ts";
import { lightingOf, type Lighting, type LitCells } from "./lighting.ts";
import { lineOfSightOf, rangeOf } from "./line-of-sight.ts";

const NEIGHBOURS = [-1, 0, 1];

/** The centre and a ring just inside the body, in hundredths of its width and height. */
const BODY = [
  [0, 0],
  [45, 0],
  [-45, 0],
  [0, 45],
  [0, -45],
  [32, 32],
  [32, -32],
  [-32, 32],
  [-32, -32],
] as const;

/** A part that overlaps a wall is not on the wall's far side. */
function someBodyPart({ at, width, height }: Token, occluders: OccluderSet, test: (part: Point) => boolean): boolean {
  for (const offset of BODY) {
    const part = { x: at.x + roundDivide(width * offset[0], 100), y: at.y + roundDivide(height * offset[1], 100) };
    if (test(part) && occluders.isClear("sight", at, part) && occluders.isClear("sight", part, at)) return true;
  }
  return false;
}

const masksByViewer = new TokenMemo<LitCells>();

/** What one token sees, for as long as it, the light and the doors stay as they are. */
export class View {
  readonly eye: Point;
  private knownHorizon: Horizon | undefined = undefined;
  private mask: LitCells | undefined = undefined;

  constructor(
    private readonly floor: Surroundings,
    private readonly viewer: Token,
    private readonly vision: Vision,
    private readonly lighting: Lighting,
  ) {
    this.eye = viewer.at;
  }

  /** Holds all that is in line of sight, and more. It may only rule out what an exact test would too. */
  horizon(): Horizon {
    return (this.knownHorizon ??= horizonFrom(this.floor.occluders, this.eye));
  }

  /** The mask, which is made only if it is asked for. What is seen without light counts as dim. */
  cells(): LitCells {
    return (this.mask ??= this.makeMask());
  }

  private makeMask(): LitCells {
    const { floor, viewer, vision, lighting } = this;
    const { inDarkness } = vision;
    const inLine = lighting.darkness.cellsUnhidden(this.eye, lineOfSightOf(floor, viewer, vision));
    const light = lighting.cellsAmong(inLine, viewer.id);
    if (inDarkness === 0) return light;
    return masksByViewer.get(floor.scene, viewer.id, [viewer, inLine, light], () => ({
      lit:
        inDarkness === rangeOf(vision)
          ? inLine
          : light.lit.union(cellsInBeam(this.beam(inDarkness), inLine, cellSizeOf(floor.scene))),
      bright: light.bright,
    }));
  }

  private beam(radius: Fx | null): Beam {
    return { origin: this.eye, radius, rotation: this.viewer.rotation, angle: this.vision.angle };
  }

  /** Nothing in the padding is seen from the map, nor the reverse. */
  private isInLine(point: Point, on?: Occluder): boolean {
    const map = mapOf(this.floor.scene);
    return (
      boxContains(map, point) === boxContains(map, this.eye) &&
      this.floor.occluders.isClear("sight", this.eye, point, on)
    );
  }

  private isWithin(radius: Fx | null, point: Point): boolean {
    return radius !== 0 && beamContains(this.beam(radius), point);
  }

  private isAhead(point: Point): boolean {
    return this.isInLine(point) && this.isWithin(null, point);
  }

  private isDiscernible(point: Point): boolean {
    const { vision, lighting } = this;
    return (
      !lighting.darkness.hides(this.eye, point) &&
      (this.isWithin(vision.inDarkness, point) || (this.isWithin(vision.inLight, point) && lighting.isLit(point)))
    );
  }

  /** A picture hides nothing from one who is under it too. */
  private isCovered(point: Point, elevation: Fx): boolean {
    const [{ covers = [] }, { files }] = [this.floor.scene, this.floor];
    return covers.some(
      (cover) => isUnder(cover, point, elevation, files) && !isUnder(cover, this.eye, this.viewer.elevation, files),
    );
  }

  private isNoticeable(token: Token, part: Point): boolean {
    const { hidden, invisible } = token;
    return (
      !hidden &&
      (!invisible || this.isWithin(this.vision.invisibles, part)) &&
      this.isDiscernible(part) &&
      !this.isCovered(part, token.elevation)
    );
  }

  /** Of some pieces of a segment, the span of those that are seen, whether or not anything is there. */
  piecesSeen(segment: Segment, among: Pieces, standoff: Fx): Pieces | null {
    const { scene, occluders } = this.floor;
    const cellSize = cellSizeOf(scene);
    const near = cellsMeeting(boxAround([segment.a, segment.b], 3 * cellSize), this.cells().lit, cellSize);
    if (near.isEmpty) return null;
    const bordersSeenCell = ({ x, y }: Point): boolean =>
      NEIGHBOURS.some((down) =>
        NEIGHBOURS.some((across) => near.has(floorDivide(x, cellSize) + across, floorDivide(y, cellSize) + down)),
      );
    const isSeen = (piece: number): boolean =>
      bordersSeenCell(middleOfPiece(segment, piece, cellSize)) &&
      isExposed(occluders, "sight", segment, piece, this.eye, cellSize, standoff);
    const pieces = eachOf(among);
    const first = pieces.find(isSeen);
    return first === undefined ? null : [first, pieces.findLast(isSeen)!];
  }

  /** A revealed token is seen even if it is hidden, invisible, covered or in the dark, but never through a wall. */
  sees(token: Token, isRevealed = false): boolean {
    const reach = (Math.max(token.width, token.height) >> 1) + 1;
    return isNearBox(this.horizon().box, token.at, reach) && this.seesPartOf(token, isRevealed);
  }

  private seesPartOf(token: Token, isRevealed: boolean): boolean {
    const isSeen = (part: Point): boolean => this.isAhead(part) && (isRevealed || this.isNoticeable(token, part));
    return someBodyPart(token, this.floor.occluders, isSeen);
  }

  /** Something that shines by itself. `on` is an occluder that it lies on. */
  seesLightAt(point: Point, on?: Occluder): boolean {
    return (
      (on !== undefined || isNearBox(this.horizon().box, point, 0)) &&
      this.isInLine(point, on) &&
      this.isWithin(this.vision.inLight, point) &&
      !this.lighting.darkness.hides(this.eye, point)
    );
  }

  /** A placed lamp, which stands on the floor. */
  seesLampAt(point: Point): boolean {
    return this.seesLightAt(point) && !this.isCovered(point, this.floor.scene.elevation);
  }

  seesPlace(point: Point): boolean {
    return this.isAhead(point) && this.isDiscernible(point);
  }

  /** For a token that it does not see. */
  whyUnseen(token: Token, isRevealed: boolean): Obscurity {
    const { occluders } = this.floor;
    if (token.hidden && !isRevealed) return "hidden";
    const isInTheOpen = (part: Point): boolean =>
      this.isInLine(part) && (isRevealed || !this.isCovered(part, token.elevation));
    if (!someBodyPart(token, occluders, isInTheOpen)) return "wall";
    if (!someBodyPart(token, occluders, (part) => this.isAhead(part))) return "cone";
    return token.invisible && !this.isWithin(this.vision.invisibles, token.at) ? "invisible" : "dark";
  }
}

const viewByToken = new TokenMemo<View>();

export function viewOf(floor: Surroundings, token: Token, vision: Vision, lighting = lightingOf(floor)): View {
  return viewByToken.get(floor.scene, token.id, [token, lighting], () => new View(floor, token, vision, lighting));
}

/** One for each of the tokens that has vision and is not blind. They are all on the one floor. */
export function viewsOf(floor: Surroundings, tokens: readonly Token[]): View[] {
  const lighting = lightingOf(floor);
  return tokens
    .filter(({ vision, blind }) => vision && !blind)
    .map((token) => viewOf(floor, token, token.vision!, lighting));
}
