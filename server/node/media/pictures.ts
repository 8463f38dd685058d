// The image ports on sharp.
import sharp, { type Sharp } from "sharp";
import { limits } from "../../../schemas/limits/quantities.ts";
import type { ImageCodec, Part, PictureStore, Pixels, Size } from "../../ports/media.ts";
import { UploadFolder } from "./upload-folder.ts";

const PIXELS_MAX = limits.picturePixelsMax.value;
/** A small SVG can take for ever to draw. */
const STORING_SECONDS_MAX = 300;

/** The decoders have limits of their own that are lower than ours, such as 10 MB for an attribute of an SVG. */
const UNLIMITED = { unlimited: true } as const;

/** Lossless, and tiled so that a part is quick to read. */
const TIFF = { compression: "deflate", predictor: "horizontal", tile: true, bigtiff: true } as const;

// Its cache would keep pictures open, and Windows lets nobody delete, move or replace a file that is open.
sharp.cache({ files: 0 });

export const sharpCodec: ImageCodec = {
  async sizeOf(file) {
    try {
      return (await sharp(file, { ...UNLIMITED, limitInputPixels: false }).metadata()).autoOrient;
    } catch {
      return null;
    }
  },
  encode: ({ data, width, height, isPremultiplied = false }, part, quality) =>
    sharp(data, { raw: { width, height, channels: 4, premultiplied: isPremultiplied } })
      .extract(part)
      .webp({ quality, effort: 1 })
      .toBuffer(),
};

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export class PictureFolder extends UploadFolder implements PictureStore {
  protected readonly extension = "tiff";

  protected write(path: string, upload: Uint8Array): Promise<unknown> {
    // Browsers show a picture that has a harmless flaw, and a JPEG as far as it goes.
    const isJpeg = upload[0] === 0xff && upload[1] === 0xd8;
    return sharp(upload, { ...UNLIMITED, limitInputPixels: PIXELS_MAX, failOn: isJpeg ? "none" : "error" })
      .autoOrient()
      .toColourspace("srgb")
      .tiff(TIFF)
      .timeout({ seconds: STORING_SECONDS_MAX })
      .toFile(path);
  }

  protected explain({ message }: Error): string {
    return `it could not be read or stored (${message.split("\n")[0]})`;
  }

  protected open(digest: string): Sharp {
    return sharp(this.pathOf(digest), { limitInputPixels: PIXELS_MAX, sequentialRead: false });
  }

  readPart(digest: string, part: Part, { width, height }: Size): Promise<Pixels> {
    return pixelsOf(this.open(digest).extract(part).resize(width, height, { fit: "fill", kernel: "nearest" }));
  }

  readWithin(digest: string, side: number): Promise<Pixels> {
    return pixelsOf(this.open(digest).resize(side, side, { fit: "inside", withoutEnlargement: true }));
  }

  async readAlphas(digest: string, side: number): Promise<Uint8Array | null> {
    const image = this.open(digest);
    if (!(await image.metadata()).hasAlpha) return null;
    return image.resize(side, side, { fit: "fill" }).extractChannel("alpha").raw().toBuffer();
  }
}
