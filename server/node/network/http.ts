import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, Server } from "node:http";
import { join } from "node:path";
import cors from "cors";
import express, { Router, type ErrorRequestHandler, type Express, type Request } from "express";
import packageJson from "../../../package.json" with { type: "json" };
import { limits } from "../../../schemas/limits/quantities.ts";
import { PREFIX, SOCKET_PATH, type Health } from "../../../schemas/wire/routes.ts";
import { RateLimit } from "../../access/rate-limit.ts";
import type { Logger } from "../../ports/logger.ts";
import { callerOf } from "./caller.ts";
import type { FoundryProxy } from "./foundry-proxy.ts";
import { manifestAt, moduleZip } from "./module-package.ts";
import { isOwn, reachedAt, UP_TO_PREFIX } from "./paths.ts";

// PIXI compiles its shaders' glue code with `new Function`.
const CONTENT_POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'; frame-ancestors 'none'";

/** Where the request was made, so that the manifest's links work through a proxy. */
function baseOf(request: Request): string {
  const { protocol, host, above } = reachedAt(request);
  return `${protocol}://${host}${above}${request.baseUrl}`;
}

/** Everything but the guarded routes is public. */
export function pages(distDir: string, guarded: Router[], log: Logger): Express {
  const zips = new RateLimit(limits.zipRate.value, limits.zipRateInAll.value);
  // Express's own page would show a stack trace and the server's paths.
  const answerFailure: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) => {
    const status = error.status ?? 500;
    if (status >= 500) log.fault("a request failed", error);
    if (response.headersSent) response.destroy();
    else response.sendStatus(status);
  };
  const health: Health = { status: "ok", keyhole: packageJson.version, instance: randomUUID() };
  const routes = Router()
    .get("/health", cors(), (_request, response) => void response.json(health))
    .get("/module.json", (request, response) => void response.json(manifestAt(distDir, baseOf(request))))
    .get("/module.zip", async (request, response) => {
      const wait = await zips.take(callerOf(request).address);
      if (wait > 0) response.set("Retry-After", String(wait)).sendStatus(429);
      else response.type("zip").send(moduleZip(distDir, baseOf(request)));
    })
    .use(guarded)
    .use(express.static(join(distDir, "console")))
    .use((_request, response) => void response.sendStatus(404));
  const app = express();
  app.disable("x-powered-by");
  app.use((_request, response, next) => {
    response.set({ "Content-Security-Policy": CONTENT_POLICY, "X-Content-Type-Options": "nosniff" });
    next();
  });
  app.use(UP_TO_PREFIX, routes);
  // With no Foundry behind it, Keyhole has the whole site.
  app.use(routes);
  app.use(answerFailure);
  return app;
}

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
