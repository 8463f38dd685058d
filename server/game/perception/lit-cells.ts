// Which cells a lamp lights, and the sum of the light that does not move: the scene's own, and its placed lamps'.
import { cellsInArea } from "../../../geometry/cells/area.ts";
import { CellSet } from "../../../geometry/cells/cell-set.ts";
import { boxOfCells, cellsInBeam } from "../../../geometry/sight/mask.ts";
import { isNearBox } from "../../../geometry/basics/point.ts";
import { CellBitmap } from "../../../geometry/cells/cell-bitmap.ts";
import type { Floor } from "../truth/state.ts";
import { cellSizeOf, type Brightness, type Lamp } from "../scene/model.ts";
import type { Darkness } from "./darkness.ts";
import { canvasCells, lastingReachOf, beamOf } from "./lamps.ts";
import { Memo } from "../../basics/memo.ts";

export interface LitCells {
  /** Includes the bright ones. */
  readonly lit: CellSet;
  readonly bright: CellSet;
}

export const NO_CELLS: LitCells = { lit: CellSet.EMPTY, bright: CellSet.EMPTY };

export const together = (one: LitCells, other: LitCells): LitCells => ({
  lit: one.lit.union(other.lit),
  bright: one.bright.union(other.bright),
});

export function cellsLitBy(lamp: Lamp, reach: CellSet, { scene }: Floor, darkness: Darkness): LitCells {
  const lit = darkness.cellsUnhidden(lamp.at, reach);
  return { lit, bright: cellsInBeam(beamOf(lamp, lamp.bright), lit, cellSizeOf(scene)) };
}

function ambientLight({ scene }: Floor, darkness: Darkness): LitCells {
  const everywhere = canvasCells(scene).without(darkness.cells);
  const overlaid = (under: LitCells, cells: CellSet, light: Brightness): LitCells => ({
    lit: light === "dark" ? under.lit.without(cells) : under.lit.union(cells),
    bright: light === "bright" ? under.bright.union(cells) : under.bright.without(cells),
  });
  return scene.shades.reduce(
    (under, { area, light }) => overlaid(under, cellsInArea(area, everywhere, cellSizeOf(scene)), light),
    overlaid(NO_CELLS, everywhere, scene.ambientLight),
  );
}

const [ambientByScene, cellsByLamp] = [new Memo<LitCells>(), new Memo<LitCells>()];

export class FixedLight {
  private readonly lit = new CellBitmap();
  private readonly bright = new CellBitmap();
  /** A lamp is worked out when a view first comes near it. */
  private waiting: readonly Lamp[];

  constructor(
    private readonly floor: Floor,
    private readonly darkness: Darkness,
  ) {
    this.add(ambientByScene.get(floor.scene, [darkness], () => ambientLight(floor, darkness)));
    this.waiting = floor.scene.lamps.filter(({ darkens }) => !darkens);
  }

  private add({ lit, bright }: LitCells): void {
    this.lit.add(lit);
    this.bright.add(bright);
  }

  among(cells: CellSet): LitCells {
    const { floor, darkness } = this;
    const box = boxOfCells(cells, cellSizeOf(floor.scene));
    const near = this.waiting.filter(({ at, dim }) => isNearBox(box, at, dim));
    if (near.length > 0) this.waiting = this.waiting.filter((lamp) => !near.includes(lamp));
    for (const lamp of near) {
      const reach = lastingReachOf(lamp, floor);
      this.add(cellsByLamp.get(lamp, [reach, darkness], () => cellsLitBy(lamp, reach, floor, darkness)));
    }
    const lit = this.lit.held(cells);
    return { lit, bright: this.bright.held(lit) };
  }
}
