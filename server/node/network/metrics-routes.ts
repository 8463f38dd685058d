import express, { Router, type Express, type Request } from "express";
import { Metrics } from "../monitoring/metrics.ts";
import type { FileGuard } from "./file-guard.ts";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;
const SENT_ON_BEHALF = /^(x-forwarded-.*|x-real-ip|forwarded|via|origin)$/;

/** A keeper's own world, on the public port. Coming from loopback counts for nothing there, since a proxy does too. */
export const keepersMetrics = (guard: FileGuard, metrics: Metrics): Router =>
  Router().get("/metrics", async (request, response) => {
    const keeper = guard.keeperOf(request);
    if (keeper === undefined) return void response.sendStatus(404);
    response.set("Cache-Control", "no-store");
    response.type(Metrics.contentType).send(await metrics.ofWorld(keeper.world));
  });

/** A page that has pointed its own name at 127.0.0.1 still sends that name as the host. */
const isDirect = ({ headers }: Request): boolean =>
  LOOPBACK_HOST.test(headers.host ?? "") && !Object.keys(headers).some((name) => SENT_ON_BEHALF.test(name));

/** Every world, for a port of its own on loopback. */
export const hostsMetrics = (metrics: Metrics): Express =>
  express().use(async (request, response) => {
    if (request.path !== "/metrics" || !isDirect(request)) return void response.sendStatus(404);
    response.type(Metrics.contentType).send(await metrics.ofAll());
  });
