import { areaContains } from "../../../geometry/cells/area.ts";
import { beamContains } from "../../../geometry/sight/beam.ts";
import type { CellSet } from "../../../geometry/cells/cell-set.ts";
import { boxOfCells } from "../../../geometry/sight/mask.ts";
import { distanceSquared, isNearBox, type Point } from "../../../geometry/basics/point.ts";
import { cellSizeOf, type Lamp } from "../scene/model.ts";
import { darknessOf, type Darkness } from "./darkness.ts";
import { FixedLight, cellsLitBy, NO_CELLS, together, type LitCells } from "./lit-cells.ts";
import { beamOf, carriedLamps, reachOfCarriedLamp, type CarriedLamp, type Surroundings } from "./lamps.ts";
import { Memo, TokenMemo } from "../../basics/memo.ts";

export interface Lighting {
  /** For one viewer it is the same object, for as long as the cells are and no light on them has changed. */
  cellsAmong(cells: CellSet, viewer?: string): LitCells;
  readonly darkness: Darkness;
  /** For a point outside the darkness. */
  isLit(point: Point): boolean;
}

const shining = <Kind extends Lamp>(lamps: readonly Kind[]): Kind[] => lamps.filter(({ darkens }) => !darkens);

const [cellsByBearer, lightByViewer] = [new TokenMemo<LitCells>(), new TokenMemo<LitCells>()];
const fixedByScene = new Memo<FixedLight>();

class FloorLight implements Lighting {
  readonly darkness: Darkness;
  private readonly carried: readonly CarriedLamp[];
  private readonly lamps: readonly Lamp[];

  constructor(
    private readonly floor: Surroundings,
    carried: readonly CarriedLamp[],
  ) {
    const all = [...carried, ...floor.scene.lamps];
    this.darkness = darknessOf(floor, all);
    this.carried = shining(carried);
    this.lamps = shining(all);
  }

  /** The light of each carried lamp that falls on some cells. */
  private shedOn(cells: CellSet): LitCells[] {
    const { floor, darkness } = this;
    const box = boxOfCells(cells, cellSizeOf(floor.scene));
    return this.carried
      .filter(({ at, dim }) => isNearBox(box, at, dim))
      .map((lamp) =>
        cellsByBearer.get(floor.scene, lamp.bearer.id, [lamp, floor.occluders, darkness], () =>
          cellsLitBy(lamp, reachOfCarriedLamp(lamp, floor), floor, darkness),
        ),
      )
      .filter(({ lit }) => lit.meets(cells));
  }

  cellsAmong(cells: CellSet, viewer = ""): LitCells {
    const { floor, darkness } = this;
    const { scene, occluders } = floor;
    if (cells.isEmpty) return NO_CELLS;
    const isAllBright = scene.ambientLight === "bright" && scene.shades.length === 0;
    const sheds = isAllBright ? [] : this.shedOn(cells);
    return lightByViewer.get(scene, viewer, [cells, occluders, darkness, ...sheds], () => {
      if (isAllBright) return { lit: cells.without(darkness.cells), bright: cells.without(darkness.cells) };
      const fixed = fixedByScene.get(scene, [occluders, darkness], () => new FixedLight(floor, darkness));
      return sheds.reduce(
        (sum, shed) => together(sum, { lit: cells.intersection(shed.lit), bright: cells.intersection(shed.bright) }),
        fixed.among(cells),
      );
    });
  }

  isLit(point: Point): boolean {
    const { scene, occluders } = this.floor;
    const lights = (lamp: Lamp): boolean =>
      distanceSquared(lamp.at, point) <= lamp.dim * lamp.dim &&
      (lamp.ignoresWalls || occluders.isClear("light", lamp.at, point)) &&
      beamContains(beamOf(lamp, lamp.dim), point) &&
      !this.darkness.hides(lamp.at, point);
    const ambient = scene.shades.findLast(({ area }) => areaContains(area, point))?.light ?? scene.ambientLight;
    return ambient !== "dark" || this.lamps.some(lights);
  }
}

const [lightingByTokens, lightingByLamps] = [new Memo<Lighting>(), new Memo<Lighting>()];

/** The same object for as long as no lamp or door has changed. */
export const lightingOf = (floor: Surroundings): Lighting =>
  lightingByTokens.get(floor.scene, [floor], () => {
    const carried = carriedLamps(floor);
    return lightingByLamps.get(floor.scene, [floor.occluders, ...carried], () => new FloorLight(floor, carried));
  });
