// Audio over HTTP.
import { Router } from "express";
import {
  AUDIO_PATH,
  CAPTION_HEADER,
  SAMPLE_BYTES,
  SAMPLE_RATE,
  SOUND_SECONDS_MAX,
  SOUND_UPLOAD_PATH,
} from "../../../schemas/wire/audio.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { Mixer } from "../../media/audio/mixer.ts";
import { captionOf, clipFor } from "../../game/knowledge/player.ts";
import type { StoredWorlds } from "../worlds.ts";
import { anyOrigin, type FileGuard } from "./file-guard.ts";

export function audioRoutes(guard: FileGuard, worlds: StoredWorlds): Router {
  const mixer = new Mixer();
  const upload = guard.upload(
    SOUND_SECONDS_MAX * SAMPLE_RATE * SAMPLE_BYTES,
    because("tooLong", { limit: SOUND_SECONDS_MAX }),
    async (world, body) => ({ digest: await worlds.soundsOf(world).add(body) }),
  );
  const download = guard.download(clipFor, async (clip, { world, fileOf }) => {
    const take = await mixer.take(
      { world, files: worlds.soundsOf(world), digestAt: (src) => fileOf(src)?.digest },
      clip,
    );
    return (response) => {
      response.set(CAPTION_HEADER, captionOf(clip));
      if (take === null) response.set("Cache-Control", "no-store").status(204).end();
      // Express would hash the whole body for each request.
      else response.set("ETag", `"${take.digest}"`).type("audio/wav").send(take.wav);
    };
  });
  return Router()
    .use([`/${AUDIO_PATH}`, `/${SOUND_UPLOAD_PATH}`], anyOrigin(CAPTION_HEADER))
    .post(`/${SOUND_UPLOAD_PATH}`, upload)
    .get(`/${AUDIO_PATH}/:player/:stage/:name`, download);
}
