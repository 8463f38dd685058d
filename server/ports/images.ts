// All that Keyhole asks of an image library. What a player may see of a picture is decided in server/media.
import type { FileStore } from "./files.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Part extends Size {
  readonly left: number;
  readonly top: number;
}

/** In reading order, four bytes to a pixel: red, green, blue and alpha, in sRGB. */
export interface Pixels extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
  /** The colours are multiplied by alpha. What is read from a store never is. */
  readonly isPremultiplied?: boolean;
}

export interface ImageCodec {
  /** Turned upright, as a browser shows it, and without decoding its pixels. Null if the file is no picture. */
  sizeOf(file: Uint8Array): Promise<Size | null>;
  /** A WebP file that holds nothing but these pixels. `quality` is out of 100. */
  encode(pixels: Pixels, part: Part, quality: number): Promise<Uint8Array>;
}

/** It keeps each picture upright and without loss: a lossy block would carry unexplored pixels into explored ones. */
export interface PictureStore extends FileStore {
  /** Where `size` is smaller than the part, pixels are left out. They must never be blended, for the same reason. */
  readPart(digest: string, part: Part, size: Size): Promise<Pixels>;
  /** The whole picture, scaled down smoothly if a side is longer than `side`. */
  readWithin(digest: string, side: number): Promise<Pixels>;
  /** A byte for each pixel of the picture stretched to a square. Null if it has no alpha channel. */
  readAlphas(digest: string, side: number): Promise<Uint8Array | null>;
}
