import type { IncomingMessage, RequestListener, Server } from "node:http";
import { PREFIX, SOCKET_PATH } from "../../../schemas/wire/routes.ts";
import type { FoundryProxy } from "./foundry-proxy.ts";
import { isOwn, UP_TO_PREFIX } from "./paths.ts";

/** Divides one port between Keyhole and Foundry. Call it before socket.io is attached, which then listens second. */
export function dispatch(http: Server, pages: RequestListener, foundry: FoundryProxy | undefined): void {
  http.on("request", (request, response) =>
    foundry && !isOwn(request) ? foundry.pass(request, response) : pages(request, response),
  );
  http.on("upgrade", (request: IncomingMessage, socket, head) => {
    if (foundry && !isOwn(request)) return foundry.passUpgrade(request, head);
    request.url = request.url!.replace(UP_TO_PREFIX, PREFIX);
    if (!request.url.startsWith(`${SOCKET_PATH}/`)) socket.destroy();
  });
}
