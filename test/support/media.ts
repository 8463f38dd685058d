import { createMedia } from "../../server/media/media.ts";
import { systemClock } from "../../server/node/clock.ts";
import { PictureFolder, sharpCodec } from "../../server/node/media/pictures.ts";
import { SoundFolder } from "../../server/node/media/upload-folder.ts";
import { scratchFolder } from "./program.ts";

/** Media on Node's ports, with every world's files in one folder. */
export function mediaIn(folder = scratchFolder()) {
  const [pictures, sounds] = [new PictureFolder(folder), new SoundFolder(folder)];
  const ports = { clock: systemClock, codec: sharpCodec, picturesOf: () => pictures, soundsOf: () => sounds };
  return { ...createMedia(ports), pictures, sounds };
}
