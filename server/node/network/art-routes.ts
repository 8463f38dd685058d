// Pictures over HTTP.
import { Router } from "express";
import { ART_PATH, CORNER_HEADER, SINCE_HEADER, UPLOAD_PATH } from "../../../schemas/wire/pictures.ts";
import { orderFor } from "../../feeds/player/art.ts";
import type { Media } from "../../media/media.ts";
import { PICTURE_LIMIT } from "../../media/uploads.ts";
import { anyOrigin, type FileGuard } from "./file-guard.ts";

export function artRoutes(guard: FileGuard, { uploads, painter }: Media): Router {
  const upload = guard.upload(PICTURE_LIMIT.bytes, PICTURE_LIMIT.reason, (world, body) =>
    uploads.addPicture(world, body),
  );
  const download = guard.download(
    (viewer, name, request) => {
      const since = Number(request.get(SINCE_HEADER) ?? 0);
      return orderFor(viewer, name, Number.isInteger(since) ? since : 0);
    },
    async (order, files) => {
      const { webp, corner } = await painter.paint(files, order);
      return (response) => void response.set(CORNER_HEADER, corner.join()).vary(SINCE_HEADER).type("webp").send(webp);
    },
  );
  return Router()
    .use([`/${ART_PATH}`, `/${UPLOAD_PATH}`], anyOrigin(CORNER_HEADER))
    .post(`/${UPLOAD_PATH}`, upload)
    .get(`/${ART_PATH}/:player/:stage/:name`, download);
}
