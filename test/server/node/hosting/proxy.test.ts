// `serve --foundry`, in front of small servers that show what they were sent.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect as connectTcp } from "node:net";
import { networkInterfaces } from "node:os";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { KeeperClient } from "../../../../module/client/connection/keeper-client.ts";
import { limits } from "../../../../schemas/limits/quantities.ts";
import { parseFoundry } from "../../../../server/cli/common/options.ts";
import { JsonLogger } from "../../../../server/node/monitoring/logger.ts";
import { FoundryProxy } from "../../../../server/node/network/foundry-proxy.ts";
import { Lobby } from "../../../../server/node/network/lobby.ts";
import { connect } from "../../../support/clients.ts";
import { refusalOf, scratchFolder, start } from "../../../support/program.ts";
import { certificate, freePort, listening, noOpenssl, portOf } from "./web-servers.ts";

const inFrontOf = (foundry) => start("serve", "--data", scratchFolder(), "--foundry", foundry);
const echo = ({ url, headers }, response) => response.end(JSON.stringify({ url, headers }));
const UPGRADE = { Connection: "Upgrade", Upgrade: "websocket" };

async function ask(origin, path, headers = {}) {
  const [response] = await once(request(origin, { path, headers, agent: false }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** The proxy alone, which costs less to start than the program. */
async function bareProxy(target) {
  const server = createServer();
  const origin = await listening(server);
  const proxy = new FoundryProxy(target ?? origin, new Lobby(), new JsonLogger("silent", process.stderr));
  server.on("request", (incoming, response) => proxy.pass(incoming, response));
  onTestFinished(() => proxy.close());
  return origin;
}

test("Foundry gets every path but Keyhole's, no credential, and its answers keep their own headers", async () => {
  const foundry = await listening(
    createServer((incoming, response) => {
      if (incoming.url === "/vtt/game")
        response.writeHead(302, { Location: `${foundry}/vtt/join?a`, "Set-Cookie": ["a=1; Domain=inner", "b=2"] });
      echo(incoming, response);
    }),
  );
  const elsewhere = createServer(echo);
  const onElsewhere = vi.fn();
  const other = await listening(elsewhere.on("connection", onElsewhere));
  const server = await inFrontOf(`127.0.0.1:${portOf(foundry)}/vtt/game`);
  const { origin } = server;
  const seen = async (path, headers?) => JSON.parse((await ask(origin, path, headers)).body);

  for (const path of ["/", "/vtt/", "/socket.io/?EIO=4", "/art/a%20b", "/keyhole/a", "/a?/_keyhole/", "/healthy"])
    expect((await seen(path)).url).toBe(path);
  for (const base of ["", "/_keyhole", "/vtt/_keyhole"]) {
    expect((await seen(`${base}/health`)).status).toBe("ok");
    expect((await seen(`${base}/module.json`)).download).toBe(`${origin}${base}/module.zip`);
  }
  const stripping = { "X-Forwarded-Prefix": "/k/", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "a.test" };
  expect((await seen("/module.json", stripping)).manifest).toBe("https://a.test/k/module.json");
  expect((await ask(origin, "/_keyhole")).headers.location).toBe("/_keyhole/");
  expect((await ask(origin, "/_keyhole/")).headers["content-security-policy"]).toContain("default-src");
  expect((await ask(origin, "/_keyhole/nothing")).status).toBe(404);
  await expect(ask(origin, "/_keyhole/nothing", UPGRADE)).rejects.toThrow("hang up");
  const keeper = await connect(KeeperClient, `${origin}/vtt`, { pairingCode: server.pairingCode });
  expect(keeper.status.state).toBe("connected");

  const sent = { Authorization: "Bearer SECRET", Cookie: "session=1", Host: "a.test:30000", "X-Real-IP": "192.0.2.1" };
  expect((await seen("/metrics", sent)).headers).toEqual({
    cookie: "session=1",
    host: "a.test:30000",
    connection: "close",
    via: expect.any(String),
    "x-forwarded-for": "127.0.0.1",
    "x-forwarded-host": "a.test:30000",
    "x-forwarded-proto": "http",
  });
  const { status, headers } = await ask(origin, "/vtt/game");
  expect([status, headers.location, headers["set-cookie"]]).toEqual([302, "/vtt/join?a", ["a=1", "b=2"]]);
  expect(Object.keys(headers).filter((name) => /security|options/.test(name))).toEqual([]);

  const { host } = new URL(other);
  for (const path of [`${other}/`, `//${host}/`]) await ask(origin, path, { Host: host });
  await expect(once(request(origin, { method: "CONNECT", path: host }).end(), "connect")).rejects.toThrow("hang up");
  expect(onElsewhere).not.toHaveBeenCalled();
});

test("uploads and websockets stream, outlast a slow answer and a crowd of strangers, and end with Keyhole", async () => {
  const behind = createServer((incoming, response) => incoming.pipe(response));
  behind.on("upgrade", (_incoming, socket) => {
    socket.on("error", () => undefined);
    // Longer than engine.io leaves an upgrade that is not its own.
    void sleep(1300).then(() => {
      socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
      socket.pipe(socket);
    });
  });
  const server = await inFrontOf(await listening(behind));
  const [, websocket] = await once(request(`${server.origin}/socket.io/`, { headers: UPGRADE }).end(), "upgrade");
  websocket.on("error", () => undefined);
  const upload = request(`${server.origin}/upload`, { method: "POST" });
  upload.write("The answer begins before the upload ends.");
  const [answer] = await once(upload, "response");

  const strangers = [];
  onTestFinished(() => strangers.forEach((socket) => socket.destroy()));
  while (strangers.length < limits.strangersMax.value + 3) {
    strangers.push(connectTcp(Number(portOf(server.origin)), "127.0.0.1").on("error", () => undefined));
    await once(strangers.at(-1).resume(), "connect");
  }
  await expect.poll(() => strangers[0].destroyed).toBe(true);

  upload.end("x".repeat(2 ** 24));
  expect((await text(answer)).length).toBe(41 + 2 ** 24);
  websocket.write("still here");
  await expect.poll(() => String(websocket.read())).toBe("still here");
  expect(await server.stop()).toEqual([0, null]);
});

test("Keyhole starts before Foundry, and a page says so until Foundry is up", async () => {
  const port = await freePort();
  const server = await inFrontOf(`127.0.0.1:${port}`);
  expect(server.output).toContain("Foundry is not answering");
  const page = await fetch(`${server.origin}/upload`, { method: "POST", body: new Uint8Array(2 ** 23) });
  expect([page.status, page.headers.get("Refresh")]).toEqual([502, "5"]);
  expect(await page.text()).toContain("Keeper: Foundry is not answering. Start Foundry");
  await expect(ask(server.origin, "/socket.io/", UPGRADE)).rejects.toThrow("hang up");
  await listening(createServer(echo), Number(port));
  expect((await ask(server.origin, "/")).status).toBe(200);
});

test("an address that leads back to Keyhole is refused at the start, and explained if it comes to later", async () => {
  const port = await freePort();
  const options = ["serve", "--data", scratchFolder(), "--host", "127.0.0.1", "--port", port];
  expect(refusalOf(...options, "--foundry", `127.0.0.1:${port}`)).toContain("leads back to Keyhole");
  await listening(createServer(echo), Number(port));
  expect(refusalOf(...options, "--foundry", `127.0.0.1:${port}`)).toContain("give Foundry another port");
  expect(await ask(await bareProxy(null), "/")).toMatchObject({
    status: 508,
    body: expect.stringMatching("leads back"),
  });
});

test.skipIf(noOpenssl)("a Foundry on https is reached by its own name, or the page says what is wrong", async () => {
  const files = certificate();
  const secure = createHttpsServer({ key: readFileSync(files.key), cert: readFileSync(files.cert) }, echo);
  const [tls, plain] = [await listening(secure), await listening(createServer(echo))];
  const https = (url) => url.replace("http:", "https:");
  const pageFor = async (target) => (await ask(await bareProxy(target), "/")).body;
  expect(await pageFor(https(tls))).toContain("a certificate that Keyhole cannot trust");
  expect(await pageFor(tls)).toContain("with https://");
  expect(await pageFor(https(plain))).toContain("Foundry is not on https");

  vi.stubEnv("NODE_EXTRA_CA_CERTS", files.cert);
  const { origin } = await inFrontOf(https(tls)).finally(() => vi.unstubAllEnvs());
  const seen = async (Origin) => JSON.parse((await ask(origin, "/", { Host: "a.test", Origin })).body).headers;
  expect(await seen("http://a.test")).toMatchObject({ host: new URL(tls).host, origin: https(tls) });
  expect((await seen("http://b.test")).origin).toBe("http://b.test");
});

test("--foundry takes what a keeper would type", () => {
  for (const typed of ["30000", ":30000", " localhost:30000 ", "HTTP://localhost:30000/vtt/join?a"])
    expect(parseFoundry(typed)).toBe("http://localhost:30000");
  expect(["[::1]:1", "https://a.test/"].map(parseFoundry)).toEqual(["http://[::1]:1", "https://a.test"]);
  for (const typed of ["", "two words", "99999", "ftp://a.test", "http:/localhost", "http//localhost", "C:\\Foundry"])
    expect(() => parseFoundry(typed), typed).toThrow("Give the address");
  expect(() => parseFoundry("me:secret@a.test")).toThrow("Leave out");
});

const hasIpv6 = Object.values(networkInterfaces()).some((each) => each.some(({ address }) => address === "::1"));

test.runIf(hasIpv6)("pages and sockets reach a Foundry at an IPv6 address", async () => {
  const foundry = createServer(echo).on("upgrade", (_, socket) =>
    socket.end("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"),
  );
  onTestFinished(() => foundry.close().closeAllConnections());
  await once(foundry.listen(0, "::1"), "listening");
  const { origin } = await inFrontOf(`http://[::1]:${foundry.address().port}`);
  const { status, body } = await ask(origin, "/game?a");
  expect([status, body]).toEqual([200, expect.stringContaining('"url":"/game?a"')]);
  const [, socket] = await once(request(origin, { path: "/socket.io/", headers: UPGRADE }).end(), "upgrade");
  socket.destroy();
});
