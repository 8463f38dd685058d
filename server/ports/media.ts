import type { PictureFile } from "../../schemas/wire/pictures.ts";
import type { Clock } from "./clock.ts";
import type { SoundStore } from "./files.ts";
import type { ImageCodec, PictureStore } from "./images.ts";

export interface MediaPorts {
  /** The tick runs on the same thread, so long work pauses often. */
  readonly clock: Pick<Clock, "pause">;
  readonly codec: ImageCodec;
  picturesOf(world: string): PictureStore;
  soundsOf(world: string): SoundStore;
}

/** A world, and which of its uploads each address in its scenes stands for. */
export interface WorldFiles {
  readonly world: string;
  readonly fileOf: (src: string) => PictureFile | undefined;
}
