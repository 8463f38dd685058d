import sharp, { type Sharp } from "sharp";
import type { UploadedPicture } from "../../../schemas/wire/pictures.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { Refusal } from "../../basics/refusal.ts";
import { Uploads } from "../../node/store/uploads.ts";
import { opacityOf } from "./opacity.ts";

const PIXELS_MAX = limits.picturePixelsMax.value;
/** A small SVG can take for ever to draw. */
const STORING_SECONDS_MAX = 300;

/** The decoders have limits of their own that are lower than ours, such as 10 MB for an attribute of an SVG. */
const WHOLE = { unlimited: true } as const;

// Lossless, or a lossy block would carry unexplored pixels into explored ones. Tiled, so that a part is quick to read.
const AS_KEPT = { compression: "deflate", predictor: "horizontal", tile: true, bigtiff: true } as const;

// Its cache would keep pictures open, and Windows lets nobody delete, move or replace a file that is open.
sharp.cache({ files: 0 });

export class PictureFiles extends Uploads {
  protected readonly extension = "tiff";

  protected explain({ message }: Error): string {
    return `it could not be read or stored (${message.split("\n")[0]})`;
  }

  open(digest: string): Sharp {
    return sharp(this.pathOf(digest), { limitInputPixels: PIXELS_MAX, sequentialRead: false });
  }

  /** Throws a Refusal that names what is wrong with the picture. */
  async add(bytes: Buffer): Promise<UploadedPicture> {
    const about = await Promise.resolve()
      .then(() => sharp(bytes, { ...WHOLE, limitInputPixels: false }).metadata())
      .catch(() => {
        throw new Refusal(because("notPicture"));
      });
    const { width, height } = about.autoOrient;
    if (width * height > PIXELS_MAX) {
      throw new Refusal(because("hugePicture", { width, height, limit: PIXELS_MAX / 2 ** 20 }));
    }
    // Browsers show a picture that has a harmless flaw, and a JPEG as far as it goes.
    const failOn = about.format === "jpeg" ? "none" : "error";
    const digest = await this.keep(bytes, (path) =>
      sharp(bytes, { ...WHOLE, limitInputPixels: PIXELS_MAX, failOn })
        .autoOrient()
        .toColourspace("srgb")
        .tiff(AS_KEPT)
        .timeout({ seconds: STORING_SECONDS_MAX })
        .toFile(path),
    );
    return { digest, width, height, opacity: await opacityOf(this.open(digest)) };
  }
}
