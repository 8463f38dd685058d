import type { Sharp } from "sharp";
import { OPACITY_SIDE } from "../../../schemas/wire/pictures.ts";

/** Foundry's default for the alpha at which a tile counts as being there. */
const SOLID = 0.75 * 255;

/** See `UploadedPicture.opacity`. */
export async function opacityOf(image: Sharp): Promise<string> {
  const bits = Buffer.alloc(OPACITY_SIDE ** 2 / 8);
  if (!(await image.metadata()).hasAlpha) return bits.fill(0xff).toString("hex");
  const alphas = await image
    .resize(OPACITY_SIDE, OPACITY_SIDE, { fit: "fill" })
    .extractChannel("alpha")
    .raw()
    .toBuffer();
  alphas.forEach((alpha, index) => (bits[index >> 3]! |= alpha >= SOLID ? 0x80 >> (index & 7) : 0));
  return bits.toString("hex");
}
