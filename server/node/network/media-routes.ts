// Pictures and audio over HTTP.
import { Router } from "express";
import { AUDIO_PATH, CAPTION_HEADER, SOUND_UPLOAD_PATH } from "../../../schemas/wire/audio.ts";
import { ART_PATH, CORNER_HEADER, SINCE_HEADER, UPLOAD_PATH } from "../../../schemas/wire/pictures.ts";
import { orderFor } from "../../feeds/player/art.ts";
import { captionOf, clipFor } from "../../game/knowledge/player.ts";
import type { Media } from "../../media/media.ts";
import { PICTURE_LIMIT, SOUND_LIMIT } from "../../media/uploads.ts";
import { anyOrigin, type FileGuard } from "./file-guard.ts";

export function mediaRoutes(guard: FileGuard, { uploads, painter, mixer }: Media): Router {
  const picture = guard.upload(PICTURE_LIMIT.bytes, PICTURE_LIMIT.reason, (...given) => uploads.addPicture(...given));
  const sound = guard.upload(SOUND_LIMIT.bytes, SOUND_LIMIT.reason, (...given) => uploads.addSound(...given));
  const art = guard.download(
    (knowledge, name, request) => {
      const since = Number(request.get(SINCE_HEADER) ?? 0);
      return orderFor(knowledge, name, Number.isInteger(since) ? since : 0);
    },
    async (order, files) => {
      const { webp, corner } = await painter.paint(files, order);
      return (response) => void response.set(CORNER_HEADER, corner.join()).vary(SINCE_HEADER).type("webp").send(webp);
    },
  );
  const audio = guard.download(clipFor, async (clip, files) => {
    const made = await mixer.audioOf(files, clip);
    return (response) => {
      response.set(CAPTION_HEADER, captionOf(clip));
      if (made === null) response.set("Cache-Control", "no-store").status(204).end();
      // Express would hash the whole body for each request.
      else response.set("ETag", `"${made.digest}"`).type("audio/wav").send(made.wav);
    };
  });
  return Router()
    .use([`/${ART_PATH}`, `/${UPLOAD_PATH}`], anyOrigin(CORNER_HEADER))
    .use([`/${AUDIO_PATH}`, `/${SOUND_UPLOAD_PATH}`], anyOrigin(CAPTION_HEADER))
    .post(`/${UPLOAD_PATH}`, picture)
    .post(`/${SOUND_UPLOAD_PATH}`, sound)
    .get(`/${ART_PATH}/:player/:stage/:name`, art)
    .get(`/${AUDIO_PATH}/:player/:stage/:name`, audio);
}
