// Audio over HTTP.
import { Router } from "express";
import { AUDIO_PATH, CAPTION_HEADER, SOUND_UPLOAD_PATH } from "../../../schemas/wire/audio.ts";
import { captionOf, clipFor } from "../../game/knowledge/player.ts";
import type { Media } from "../../media/media.ts";
import { SOUND_LIMIT } from "../../media/uploads.ts";
import { anyOrigin, type FileGuard } from "./file-guard.ts";

export function audioRoutes(guard: FileGuard, { uploads, mixer }: Media): Router {
  const upload = guard.upload(SOUND_LIMIT.bytes, SOUND_LIMIT.reason, (world, body) => uploads.addSound(world, body));
  const download = guard.download(clipFor, async (clip, files) => {
    const audio = await mixer.audioOf(files, clip);
    return (response) => {
      response.set(CAPTION_HEADER, captionOf(clip));
      if (audio === null) response.set("Cache-Control", "no-store").status(204).end();
      // Express would hash the whole body for each request.
      else response.set("ETag", `"${audio.digest}"`).type("audio/wav").send(audio.wav);
    };
  });
  return Router()
    .use([`/${AUDIO_PATH}`, `/${SOUND_UPLOAD_PATH}`], anyOrigin(CAPTION_HEADER))
    .post(`/${SOUND_UPLOAD_PATH}`, upload)
    .get(`/${AUDIO_PATH}/:player/:stage/:name`, download);
}
