import { Router } from "express";
import { SOUND_UPLOAD_PATH } from "../../../schemas/wire/audio.ts";
import { CONSOLE } from "../../../schemas/wire/messages.ts";
import { UPLOAD_PATH } from "../../../schemas/wire/pictures.ts";
import { uncoded } from "../../../schemas/wire/reasons.ts";
import { DEMO, DEMO_PATH } from "../../../schemas/wire/routes.ts";
import type { Worlds } from "../../host/schedule/scheduler.ts";
import type { FileGuard } from "./file-guard.ts";

interface DemoWorlds extends Worlds {
  readonly demo?: { readonly pictures: { readonly names: ReadonlyMap<string, string>; readonly folder: string } };
}

/** These come before the other routes. `sendAway` ends the demo's connections. */
export function demoRoutes(guard: FileGuard, worlds: DemoWorlds, sendAway: () => void): Router {
  let restarts = 0;
  return Router()
    .use((request, _response, next) => next(guard.keeperOf(request)?.world === DEMO ? undefined : "router"))
    .post([`/${UPLOAD_PATH}`, `/${SOUND_UPLOAD_PATH}`], (_request, response) => {
      response.status(422).json(uncoded("the demo keeps no files"));
    })
    .get(`/${DEMO_PATH}`, (_request, response) => void response.set("Cache-Control", "no-store").json(restarts))
    .delete(`/${DEMO_PATH}`, (_request, response) => {
      restarts++;
      sendAway();
      worlds.discard(DEMO);
      response.sendStatus(204);
    })
    .get(`/${DEMO_PATH}/:level`, (request, response, next) => {
      const { stages, files } = worlds.open(DEMO).world.truth;
      const pictures = stages.get(CONSOLE)?.floors.get(request.params.level)?.scene.pictures ?? [];
      const { names, folder } = worlds.demo!.pictures;
      const [name] = pictures.flatMap(({ src }) => names.get(files.get(src ?? "")?.digest ?? "") ?? []);
      if (name) response.sendFile(name, { root: folder });
      else next();
    });
}
