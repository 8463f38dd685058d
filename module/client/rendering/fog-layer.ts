import { BlurFilter, Container, MIPMAP_MODES, SCALE_MODES, Sprite, Texture } from "pixi.js";
import { CHUNK_BYTES, CHUNK_SIDE, chunkKey, type FogChunk } from "../../../schemas/wire/fog.ts";
import { prefersReducedMotion } from "../page/reduced-motion.ts";
import { FadingCells } from "./fade.ts";

/** By cell state. */
export type FogColours = readonly [unexplored: number, explored: number, dim: number, bright: number];

/** As the four bytes of an opaque pixel, read as one little-endian number. */
const pixel = (rgb: number): number => (0xff << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);

/** A fading chunk is uploaded in every frame. Past this many, as when a whole map is revealed, the rest do not fade. */
const FADING_MAX = 9;
const UNEXPLORED_CELLS = new Uint8Array(CHUNK_BYTES);

class ChunkPicture extends FadingCells {
  readonly sprite = new Sprite(
    Texture.fromBuffer(new Uint8Array(this.pixels.buffer), CHUNK_SIDE, CHUNK_SIDE, {
      mipmap: MIPMAP_MODES.OFF,
      scaleMode: SCALE_MODES.LINEAR,
    }),
  );

  override paint(cells: Uint8Array, colours: readonly number[]): void {
    super.paint(cells, colours);
    this.sprite.texture.update();
  }

  draw(now: number): void {
    if (this.advanceTo(now)) this.sprite.texture.update();
  }
}

interface Drawn {
  from: { cells: Uint8Array; colours: string } | null;
  readonly glow: ChunkPicture;
  readonly cover: ChunkPicture;
}

/**
 * Cells in the colours of their states, one unit to a cell. The glow is blurred, and the cover cuts it back to the
 * cells in view, so no light seems to pass a wall.
 */
export class FogLayer extends Container {
  private readonly softness = new BlurFilter(8, 2, 1);
  private readonly glow = this.addChild(new Container());
  private readonly cover = new Container();
  private readonly drawn = new Map<string, Drawn>();
  private readonly fading = new Set<Drawn>();

  /** Whatever is `inView` shows only in the cells that are. */
  constructor(
    private readonly softCells: number,
    ...inView: Container[]
  ) {
    super();
    this.addChild(...inView, this.cover);
    this.softness.repeatEdgePixels = true;
    this.glow.filters = [this.softness];
  }

  get isMoving(): boolean {
    return this.fading.size > 0;
  }

  /** A filter works in screen pixels, so it has to be told of the zoom. */
  setPixelsPerCell(pixels: number): void {
    this.softness.blur = this.softCells * pixels;
  }

  /** Chunks whose cells are the same array as before are not painted again. Given the time, changes fade in. */
  show(chunks: Iterable<FogChunk>, colours: FogColours, now?: number): void {
    const [glow, key] = [colours.map(pixel), colours.join()];
    const paint = (chunk: Drawn, cells: Uint8Array): void => {
      chunk.glow.paint(cells, glow);
      chunk.cover.paint(cells, [glow[0]!, glow[1]!, 0, 0]);
    };
    // A floor's first picture has nothing to fade from.
    const mayFade = now !== undefined && this.drawn.size > 0 && !prefersReducedMotion();
    for (const chunk of this.fading) {
      for (const picture of [chunk.glow, chunk.cover]) picture.draw(now ?? Infinity);
      if (!chunk.glow.isFading && !chunk.cover.isFading) this.fading.delete(chunk);
    }
    // Fog that is sent afresh, as after a lost connection, leaves out the chunks that have been forgotten whole.
    const wanted = new Map([...this.drawn.values()].map((chunk): [Drawn, Uint8Array] => [chunk, UNEXPLORED_CELLS]));
    for (const { column, row, cells } of chunks)
      wanted.set(this.drawn.get(chunkKey(column, row)) ?? this.addChunk(column, row), cells);
    for (const [chunk, cells] of wanted) {
      if (chunk.from?.cells === cells && chunk.from.colours === key) continue;
      const hasRoom = this.fading.has(chunk) || this.fading.size < FADING_MAX;
      if (mayFade && hasRoom && (chunk.from?.colours ?? key) === key) {
        if (chunk.from === null) paint(chunk, UNEXPLORED_CELLS);
        for (const picture of [chunk.glow, chunk.cover]) picture.fadeTo(cells, now);
        this.fading.add(chunk);
      } else {
        paint(chunk, cells);
      }
      chunk.from = { cells, colours: key };
    }
  }

  clear(): void {
    for (const { glow, cover } of this.drawn.values()) for (const { sprite } of [glow, cover]) sprite.destroy(true);
    this.drawn.clear();
    this.fading.clear();
  }

  private addChunk(column: number, row: number): Drawn {
    const chunk = { from: null, glow: new ChunkPicture(), cover: new ChunkPicture() };
    this.glow.addChild(chunk.glow.sprite).position.set(column * CHUNK_SIDE, row * CHUNK_SIDE);
    this.cover.addChild(chunk.cover.sprite).position.set(column * CHUNK_SIDE, row * CHUNK_SIDE);
    this.drawn.set(chunkKey(column, row), chunk);
    return chunk;
  }
}
