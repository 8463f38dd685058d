import { Container, TilingSprite } from "pixi.js";
import { CHUNK_SIDE, chunkKey } from "../../../schemas/wire/fog.ts";
import type { FogChunk } from "../../../schemas/wire/fog.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import { FLAGSTONE_SQUARES, flagstones } from "./flagstones.ts";
import { FogLayer } from "./fog-layer.ts";
import { PALETTE } from "./palette.ts";

const CELLS_PER_SQUARE = quantities.fogCellsPerSquare.value;

/** Fog and light on plain flagstones, for where there is no map. One unit to a cell. */
export class FloorLayer extends Container {
  private readonly fog = this.addChild(new FogLayer(4));
  private readonly pattern = flagstones();
  private readonly slabs = new Map<string, TilingSprite>();

  get isMoving(): boolean {
    return this.fog.isMoving;
  }

  setPixelsPerCell(pixels: number): void {
    this.fog.setPixelsPerCell(pixels);
  }

  show(chunks: Iterable<FogChunk>, now?: number): void {
    const all = [...chunks];
    this.fog.show(all, [PALETTE.unexplored, PALETTE.explored, PALETTE.dim, PALETTE.bright], now);
    for (const { column, row } of all.filter((chunk) => !this.slabs.has(chunkKey(chunk.column, chunk.row)))) {
      const slabs = this.addChild(new TilingSprite(this.pattern, CHUNK_SIDE, CHUNK_SIDE));
      slabs.position.set(column * CHUNK_SIDE, row * CHUNK_SIDE);
      slabs.tileScale.set((FLAGSTONE_SQUARES * CELLS_PER_SQUARE) / this.pattern.width);
      this.slabs.set(chunkKey(column, row), slabs);
    }
  }

  clear(): void {
    this.fog.clear();
    for (const slabs of this.slabs.values()) slabs.destroy();
    this.slabs.clear();
  }
}
