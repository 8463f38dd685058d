// What the keeper has been told of one floor, ready to draw.
import { MIPMAP_MODES, Sprite, Texture } from "pixi.js";
import { BRIGHT, CHUNK_BYTES, CHUNK_SIDE, chunkKey, DIM, EXPLORED, type FogChunk } from "../../../schemas/wire/fog.ts";
import type { TrueLight, TrueScene } from "../../../schemas/wire/messages.ts";
import { painterOf } from "../../client/view/fog.ts";
import type { MapPicture } from "../canvas/map-layer.ts";
import { fetchMap } from "../page/server.ts";

type Chunks = Map<string, FogChunk>;

const ALL_EXPLORED = EXPLORED * 0b01010101;
/** Lighter than what a player remembers, since the keeper has to read it. */
const UNLIT = 0x66708c;

/** The light as fog that is explored everywhere. A chunk that has not changed keeps its array. */
function chunksOf({ width, height, gridSize }: TrueScene, { lit, bright }: TrueLight, before: Chunks): Chunks {
  const chunks: Chunks = new Map();
  for (let row = 0; row * CHUNK_SIDE * gridSize < height; row++) {
    for (let column = 0; column * CHUNK_SIDE * gridSize < width; column++) {
      chunks.set(chunkKey(column, row), { column, row, cells: new Uint8Array(CHUNK_BYTES).fill(ALL_EXPLORED) });
    }
  }
  const paint = painterOf(chunks);
  for (const { row, from, to } of lit) paint(row, from, to, DIM);
  for (const { row, from, to } of bright) paint(row, from, to, BRIGHT);
  for (const [key, old] of before) {
    if (chunks.get(key)?.cells.every((byte, index) => byte === old.cells[index])) chunks.set(key, old);
  }
  return chunks;
}

export class TrueFloor {
  chunks: Chunks = new Map();
  private picture: MapPicture | undefined;

  constructor(
    public scene: TrueScene,
    private readonly redraw: () => void,
  ) {}

  /** Fetched when the floor is first looked at. If that fails, the next look tries again. */
  get map(): MapPicture | undefined {
    if (!this.scene.hasPicture || this.picture) return this.picture;
    const art = new Sprite();
    fetchMap(this.scene.level).then(
      (image) => {
        art.texture = Texture.from(image, { mipmap: MIPMAP_MODES.ON });
        this.redraw();
      },
      () => (this.picture = undefined),
    );
    return (this.picture = { art, unlit: UNLIT });
  }

  light(light: TrueLight): void {
    this.chunks = chunksOf(this.scene, light, this.chunks);
  }
}
