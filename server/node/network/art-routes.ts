// Pictures over HTTP.
import { Router } from "express";
import { ART_PATH, CORNER_HEADER, SINCE_HEADER, UPLOAD_PATH } from "../../../schemas/wire/pictures.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { orderFor } from "../../feeds/player/art.ts";
import type { StoredWorlds } from "../worlds.ts";
import { anyOrigin, type FileGuard } from "./file-guard.ts";

const FILE_MAX = limits.pictureFileMax.value;

export function artRoutes(guard: FileGuard, worlds: StoredWorlds): Router {
  const { painter } = worlds;
  const upload = guard.upload(FILE_MAX, because("tooLarge", { limit: FILE_MAX / 2 ** 20 }), (world, body) =>
    worlds.picturesOf(world).add(body),
  );
  const download = guard.download(
    (viewer, name, request) => {
      const since = Number(request.get(SINCE_HEADER) ?? 0);
      return orderFor(viewer, name, Number.isInteger(since) ? since : 0);
    },
    async (order, { world, fileOf }) => {
      const studio = { files: worlds.picturesOf(world), fileOf };
      const painting = "digest" in order ? painter.portrait(studio, order) : painter.piece(studio, order);
      const { webp, corner } = await painting;
      return (response) => void response.set(CORNER_HEADER, corner.join()).vary(SINCE_HEADER).type("webp").send(webp);
    },
  );
  return Router()
    .use([`/${ART_PATH}`, `/${UPLOAD_PATH}`], anyOrigin(CORNER_HEADER))
    .post(`/${UPLOAD_PATH}`, upload)
    .get(`/${ART_PATH}/:player/:stage/:name`, download);
}
