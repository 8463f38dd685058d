import type { MediaPorts } from "../ports/media.ts";
import { Painter } from "./art/painter.ts";
import { Mixer } from "./audio/mixer.ts";
import { Uploads } from "./uploads.ts";

/** The pictures and sounds of all of a host's worlds. A transport decides who may ask, and carries the bytes. */
export interface Media {
  readonly uploads: Uploads;
  readonly painter: Painter;
  readonly mixer: Mixer;
}

export const createMedia = (ports: MediaPorts): Media => ({
  uploads: new Uploads(ports),
  painter: new Painter(ports),
  mixer: new Mixer(ports),
});
