// Passes whatever is not Keyhole's to the keeper's Foundry, and to nothing else.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { urlToHttpOptions } from "node:url";
import { createProxyServer, type ProxyServer } from "httpxy";
import onFinished from "on-finished";
import proxyAddress from "proxy-addr";
import { Refusal } from "../../basics/refusal.ts";
import type { Logger } from "../../ports/logger.ts";
import { callerOf, isTrustedProxy } from "./caller.ts";
import type { Lobby } from "./lobby.ts";
import { reachedAt } from "./paths.ts";

// Why Foundry could not be reached, in words for a keeper. Players see them too, so they name no address.

const LOOP =
  "The address after --foundry leads back to Keyhole. It must be Foundry's own, with a port that Keyhole does not use.";

const DOWN = "Foundry is not answering. Start Foundry, or check that the address after --foundry has Foundry's port.";

const FAULTS: readonly [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|EAI_)/, "No computer has the name that is given after --foundry. Check its spelling."],
  [
    /CERT|SIGNATURE/,
    "Foundry is on https, with a certificate that Keyhole cannot trust for the address after --foundry. " +
      "Use the name that is on the certificate, or take the certificate out of Foundry's configuration and use http://.",
  ],
  [/^(EPROTO$|ERR_SSL_)/, "Foundry is not on https. Begin the address after --foundry with http://."],
  [
    /^(ECONNRESET|EPIPE|HPE_)/,
    "Foundry hung up without answering. It may be restarting. " +
      "If it has a certificate of its own, begin the address after --foundry with https://.",
  ],
];

const wordsFor = ({ code = "" }: NodeJS.ErrnoException): string =>
  FAULTS.find(([pattern]) => pattern.test(code))?.[1] ?? DOWN;

const LOOP_DETECTED = 508;
const CHECK_MS = 3000;
/** Under the five seconds after which a Node server closes an idle connection, perhaps as it is being used again. */
const IDLE_MS = 4000;
/** A proxied request has no time limit, so this is how a browser that has vanished is noticed. */
const KEEP_ALIVE_MS = 60_000;
const RETRY_SECONDS = 5;
const SAID_BY_A_PROXY = /^(x-forwarded-.*|x-real-ip|forwarded)$/;

function explain(response: ServerResponse, status: number, words: string): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, {
    "Content-Type": "text/plain; charset=utf-8",
    "Cache-Control": "no-store",
    Refresh: RETRY_SECONDS,
  });
  response.end(
    [
      "Keyhole is running, but it cannot reach Foundry.",
      `Keeper: ${words}`,
      "Players: tell your keeper what this page says. It will try again by itself.\n",
    ].join("\n\n"),
  );
}

export class FoundryProxy {
  private readonly via = `1.1 keyhole-${randomUUID()}`;
  private readonly client: typeof http | typeof https;
  /** A web server's port may have several sites, and the caller's Host would choose one. Foundry's own port gets it. */
  private readonly isByName: boolean;
  private readonly agent: http.Agent;
  private readonly proxy: ProxyServer;
  /** The browsers' ends of what is under way. */
  private readonly passing = new Set<Socket>();

  /** `origin` has no path: a request keeps its own, with any route prefix. */
  constructor(
    private readonly origin: string,
    private readonly lobby: Lobby,
    private readonly log: Logger,
  ) {
    this.client = origin.startsWith("https:") ? https : http;
    this.agent = new this.client.Agent({ keepAlive: true, timeout: IDLE_MS });
    const url = new URL(origin);
    const changeOrigin = (this.isByName = this.client === https || url.port === "");
    // Given a URL, the library would look an IPv6 address up as a name, with its brackets.
    const target = {
      protocol: url.protocol,
      host: url.host,
      port: url.port,
      hostname: urlToHttpOptions(url).hostname!,
    };
    this.proxy = createProxyServer({ target, agent: this.agent, changeOrigin, cookieDomainRewrite: "" })
      .on("proxyRes", ({ headers }) => {
        if (headers.location?.startsWith(`${origin}/`))
          headers.location = headers.location.slice(origin.length).replace(/^[/\\]+/, "/");
      })
      .on("proxyReqWs", (outgoing, _request, socket) => {
        // The library passes on an orderly end, but not a socket's being destroyed.
        socket.once("close", () => outgoing.destroy());
        outgoing.once("upgrade", (_answer, foundrys: Socket) => {
          socket.once("close", () => foundrys.destroySoon());
          foundrys.once("close", () => socket.destroySoon());
        });
      });
  }

  /** Resolves to what is wrong, if that may pass. Foundry is often started second. */
  async check(): Promise<string | undefined> {
    const options = { agent: false, headers: { via: this.via }, signal: AbortSignal.timeout(CHECK_MS) };
    const request = this.client.get(this.origin, options);
    try {
      const [{ statusCode }] = (await once(request, "response")) as [IncomingMessage];
      if (statusCode !== LOOP_DETECTED) return undefined;
    } catch (error) {
      return wordsFor(error as Error);
    } finally {
      request.on("error", () => undefined).destroy();
    }
    throw new Refusal(LOOP);
  }

  pass(request: IncomingMessage, response: ServerResponse): void {
    if (this.hasPassed(request)) return explain(response, LOOP_DETECTED, LOOP);
    const { socket } = request;
    const { address } = callerOf(request);
    this.take(request);
    onFinished(response, () => {
      this.passing.delete(socket);
      this.lobby.enter(socket, address);
    });
    this.proxy.web(request, response).catch((error: NodeJS.ErrnoException) => {
      if (socket.destroyed) return;
      this.log.noise("Foundry is out of reach", { reason: error.code });
      // A browser reads no answer until it has sent the whole of an upload.
      request.unpipe().resume();
      explain(response, 502, wordsFor(error));
    });
  }

  passUpgrade(request: IncomingMessage, head: Buffer): void {
    const { socket } = request;
    if (this.hasPassed(request)) return void socket.destroy();
    this.take(request);
    socket.once("close", () => this.passing.delete(socket));
    this.proxy.ws(request, socket, {}, head).catch(() => socket.destroy());
  }

  close(): void {
    for (const socket of this.passing) socket.destroy();
    this.agent.destroy();
  }

  private hasPassed({ headers }: IncomingMessage): boolean {
    return headers.via?.includes(this.via) ?? false;
  }

  /** Keyhole's limits are not for Foundry's callers, who may wait minutes for a world to be migrated. */
  private take(request: IncomingMessage): void {
    this.lobby.leave(request.socket);
    this.passing.add(request.socket.setTimeout(0).setKeepAlive(true, KEEP_ALIVE_MS));
    request.headers = this.headersFor(request);
  }

  private headersFor(request: IncomingMessage): IncomingMessage["headers"] {
    const { protocol, host } = reachedAt(request);
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => !SAID_BY_A_PROXY.test(name)));
    // Keyhole's credentials are of this kind, and Foundry's are cookies.
    if (/^Bearer\b/i.test(request.headers.authorization ?? "")) delete headers.authorization;
    // Where Host is changed, a page of this site must still look like one to Foundry.
    if (this.isByName && callerOf(request).isOwnPage) headers.origin = this.origin;
    return {
      ...headers,
      via: [request.headers.via, this.via].filter(Boolean).join(", "),
      "x-forwarded-for": proxyAddress(request, isTrustedProxy) ?? "unknown",
      "x-forwarded-host": host,
      "x-forwarded-proto": protocol,
    };
  }
}
