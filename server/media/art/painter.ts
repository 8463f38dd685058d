// Paints what disclosure has ordered. Each piece begins blank, and only explored pixels are put into it.
import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import sharp from "sharp";
import { PIECE_SIDE, type PictureFile } from "../../../schemas/wire/pictures.ts";
import type { PieceOrder } from "../../feeds/player/art.ts";
import type { PortraitOrder } from "../../game/knowledge/player.ts";
import type { RememberedPicture } from "../../game/knowledge/known-floor.ts";
import { FairQueue } from "../../node/network/fair-queue.ts";
import type { PictureFiles } from "./picture-files.ts";
import { forEachRun, pixelsOutside, stencilOf, type Stencil } from "./pixel-mask.ts";
import { swatchOf } from "./resample.ts";

const MIB = 2 ** 20;
const PORTRAIT_SIDE = 512;
const MISSING = 0x999999;
const ENCODING = { quality: 88, effort: 1 } as const;

export interface Painting {
  readonly webp: Buffer;
  /** Where in its piece it lies. */
  readonly corner: readonly [number, number];
}

/** A world's files, and which of them a picture's address stands for. */
export interface Studio {
  readonly files: PictureFiles;
  readonly fileOf: (src: string) => PictureFile | undefined;
}

const sharesOf = (tint: number): number[] => [16, 8, 0].map((shift) => ((tint >> shift) & 0xff) / 255);

/** Over what is there already, with the colours multiplied by alpha. With no swatch, the picture is a plain colour. */
function lay(
  pixels: Uint8ClampedArray,
  order: PieceOrder,
  stencil: Stencil,
  { picture, cells }: RememberedPicture,
  swatch: Uint8ClampedArray | null,
): void {
  const { tint, alpha } = picture;
  const [red, green, blue] = sharesOf(tint).map((share) => share * alpha) as [number, number, number];
  const seen = pixelsOutside(order, stencil, picture.resized?.unseen ?? []);
  forEachRun(order, cells, "centred", (from, to) => {
    for (let index = from, at = from * 4; index < to; index++, at += 4) {
      if (seen[index] === 0) continue;
      const cover = (swatch ? swatch[at + 3]! : 255) * alpha;
      const through = 1 - cover / 255;
      pixels[at] = pixels[at]! * through + (swatch ? swatch[at]! : 255) * red;
      pixels[at + 1] = pixels[at + 1]! * through + (swatch ? swatch[at + 1]! : 255) * green;
      pixels[at + 2] = pixels[at + 2]! * through + (swatch ? swatch[at + 2]! : 255) * blue;
      pixels[at + 3] = pixels[at + 3]! * through + cover;
    }
  });
}

const keyOf = (...parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("base64");

/**
 * Its caches are keyed by all that decides a result, so players who have explored the same share the work.
 * Worlds do not, or a keeper who knew a file's digest could be given what another world has made of it.
 */
export class Painter {
  private readonly queue = new FairQueue(4, 6);
  private readonly swatches = new LRUCache<
    string,
    { pixels: Uint8ClampedArray | null },
    () => Promise<Uint8ClampedArray | null>
  >({
    maxSize: 128 * MIB,
    ignoreFetchAbort: true,
    sizeCalculation: ({ pixels }) => pixels?.length ?? 1024,
    fetchMethod: async (_key, _stale, { context }) => ({ pixels: await context() }),
  });
  private readonly paintings = new LRUCache<string, Painting, () => Promise<Painting>>({
    maxSize: 64 * MIB,
    ignoreFetchAbort: true,
    sizeCalculation: ({ webp }) => webp.length + 1024,
    fetchMethod: (_key, _stale, { context }) => context(),
  });

  /** Encoded afresh, so that no name or note inside the file goes with it. */
  portrait({ files }: Studio, { digest, tint, alpha }: PortraitOrder): Promise<Painting> {
    const paint = async (): Promise<Painting> => {
      const { data, info } = await files
        .open(digest)
        .resize(PORTRAIT_SIDE, PORTRAIT_SIDE, { fit: "inside", withoutEnlargement: true })
        .ensureAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true });
      const tinted = sharp(data, { raw: { width: info.width, height: info.height, channels: 4 } });
      const webp = await tinted
        .linear([...sharesOf(tint), alpha], [0, 0, 0, 0])
        .webp(ENCODING)
        .toBuffer();
      return { webp, corner: [0, 0] };
    };
    return this.paintings.forceFetch(keyOf(files.folder, digest, tint, alpha), {
      context: () => this.queue.run(files.folder, paint),
    });
  }

  piece({ files, fileOf }: Studio, order: PieceOrder): Promise<Painting> {
    const { left, top, cellSize, explored, wanted } = order;
    const layers = order.layers.map(({ picture, cells }) => {
      const file = picture.src === null ? null : (picture.file ?? fileOf(picture.src));
      const isMissing = file === undefined || (file !== null && !files.has(file.digest));
      // It may be opaque, so until it has been uploaded it covers all that lies under it.
      return isMissing ? { picture: { ...picture, tint: MISSING }, cells, file: null } : { picture, cells, file };
    });
    const paint = async (): Promise<Painting> => {
      const stencil = stencilOf(order);
      const pixels = new Uint8ClampedArray(PIECE_SIDE * PIECE_SIDE * 4);
      for (const layer of layers) {
        // The tick runs on this thread too.
        await nextTurn();
        const { picture, file } = layer;
        const swatch =
          file &&
          (await this.swatches.forceFetch(keyOf(files.folder, picture, file.digest, left, top), {
            context: () => swatchOf(picture, file, files.open(file.digest), left, top),
          }));
        if (swatch?.pixels !== null) lay(pixels, order, stencil, layer, swatch?.pixels ?? null);
      }
      const raw = { width: PIECE_SIDE, height: PIECE_SIDE, channels: 4, premultiplied: true } as const;
      const webp = await sharp(pixels, { raw }).extract(stencil.box).webp(ENCODING).toBuffer();
      return { webp, corner: [stencil.box.left, stencil.box.top] };
    };
    const painted = layers.map(({ picture, file, cells }) => [picture, file?.digest, cells.keys]);
    return this.paintings.forceFetch(keyOf(files.folder, left, top, cellSize, explored.keys, wanted.keys, painted), {
      context: () => this.queue.run(files.folder, paint),
    });
  }
}
