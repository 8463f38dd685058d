import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { Server as SocketServer } from "socket.io";
import { describe, expect, onTestFinished, test } from "vitest";
import packageJson from "../../../package.json" with { type: "json" };
import { SOCKET_PATH } from "../../../schemas/wire/routes.ts";
import { parseSite } from "../../../server/cli/common/options.ts";
import { checkNetwork } from "../../../server/cli/doctor/network.ts";
import { isOnLoopbackOnly } from "../../../server/cli/doctor/port.ts";
import { startAuthority } from "../../../server/node/server.ts";
import { refusalOf, scratchFolder } from "../../support/program.ts";

const host = "127.0.0.1";
const at = (port, scheme = "http") => `${scheme}://${host}:${port}`;

async function listening(server) {
  const sockets = new Set<any>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  await once(server.listen(0, host), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

const answering =
  (json, status = 200, headers = {}) =>
  (_request, response) =>
    response.writeHead(status, headers).end(JSON.stringify(json));
const serving = (...answer) => listening(createServer(answering(...answer)));

const asFoundry =
  (version, prefix = "") =>
  (request, response) =>
    (request.url === `${prefix}/api/status` ? answering({ active: false, version }) : answering("", 404))(
      request,
      response,
    );

async function freePort() {
  const server = createTcpServer();
  const port = await listening(server);
  await once(server.close(), "close");
  return port;
}

async function keyhole(more = {}) {
  const dataDir = scratchFolder();
  const authority = await startAuthority({
    host,
    port: 0,
    dataDir,
    distDir: "dist",
    prepare() {},
    onFreeze() {},
    ...more,
  });
  onTestFinished(() => authority.close());
  return { port: authority.port, dataDir };
}

function proxyTo(port, { server = createServer(), websockets = true, headers = {} } = {}) {
  server.on("request", (request, response) => {
    const options = {
      host,
      port,
      path: request.url,
      headers: { host: request.headers.host, ...headers },
      agent: false,
    };
    forward(options, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)))
      .on("error", () => response.writeHead(502).end())
      .end();
  });
  if (websockets) {
    server.on("upgrade", (request, socket) => {
      const onward = connect(port, host).on("error", () => socket.destroy());
      const lines = Object.entries(request.headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
      onward.write(`GET ${request.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
      socket.pipe(onward).pipe(socket);
    });
  }
  return listening(server);
}

/** Less the one that every server of these tests has. */
async function problemsOf(options) {
  const { findings } = await checkNetwork({ host, ...options }, () => []);
  return findings.flatMap(({ seen, fix }) =>
    fix && !/listens on this machine only/.test(seen) ? `${seen}. ${fix}` : [],
  );
}
const only = (words) => [expect.stringMatching(words)];

const doctor = ({ port, dataDir }, args, env = {}) =>
  new Promise<any>((resolve) => {
    const line = [packageJson.bin.keyhole, "doctor", "--host", host, "--port", `${port}`, "--data", dataDir, ...args];
    execFile(process.execPath, line, { env: { ...process.env, ...env } }, (error, stdout, stderr) => {
      // Whether this machine's disk is full is not for these tests to know.
      const problems = (stdout.match(/^PROBLEM.*\n.*/gm) ?? []).filter((each) => !each.includes("nearly full"));
      resolve({ status: error?.code ?? 0, stdout, stderr, problems });
    });
  });

test("the command exits with 0 if all is well, and otherwise with 1 and a fix for each problem", async () => {
  const foundry = at(await listening(createServer(asFoundry("13.351"))));
  const server = await keyhole({ foundry });
  const well = await doctor(server, ["--foundry", foundry, "--url", `${at(server.port)}/game`]);
  expect(well.problems).toEqual([]);
  expect(well.status).toBe(well.stdout.includes("nearly full") ? 1 : 0);
  expect(well.stdout).toMatch(/is running on port[^]*Foundry 13\.351 answers[^]*websocket included/);
  const unwell = await doctor(server, []);
  expect(unwell).toMatchObject({ status: 1, problems: only(/this machine only.*\n +Fix: Start it without --host/) });
  expect(unwell.stderr).toMatch(/^error: \d problems? w\w+ found\n$/);
});

test("an address is taken as it may be pasted, or refused", () => {
  const typed = [
    "30000",
    "a.test:8/",
    "https://a.test/vtt/game?x",
    "https://a.test/k/_keyhole/module.json",
    "http://game",
  ];
  const sites = ["http://localhost:30000", "http://a.test:8", "https://a.test/vtt", "https://a.test/k", "http://game"];
  expect(typed.map(parseSite)).toEqual(sites);
  expect(refusalOf("doctor", "--url", "ftp://a.test")).toContain("--url");
});

describe("the port", () => {
  test("may be free", async () => expect(await problemsOf({ port: await freePort() })).toEqual([]));

  test("may be another program's, whether or not that speaks HTTP", async () => {
    for (const port of [
      await serving({ status: "ok" }),
      await listening(createTcpServer((socket) => socket.end("SSH-2\n"))),
    ])
      expect(await problemsOf({ port })).toEqual(only(/in use by something that is not Keyhole.* --port/));
  });

  test("may have another version of Keyhole", async () => {
    const port = await serving({ status: "ok", keyhole: "0.0.1", instance: "x" });
    expect(await problemsOf({ port })).toEqual(only(/Keyhole 0\.0\.1 is running.*start it again/));
  });

  test("of a running Keyhole is tried at the machine's other addresses", async () => {
    const [{ port }, deaf] = [await keyhole(), await freePort()];
    expect(await isOnLoopbackOnly("0.0.0.0", port, true, [host])).toBe(false);
    expect(await isOnLoopbackOnly("0.0.0.0", deaf, true, [host])).toBe(true);
    expect(await isOnLoopbackOnly("0.0.0.0", deaf, false, [host])).toBe(false);
  });
});

test("--foundry may be silent, something else, too old, or Keyhole's own", async () => {
  const [port, running] = [await freePort(), await keyhole()];
  const prefixed = at(await listening(createServer(asFoundry("14.360", "/vtt"))));
  for (const [foundry, expected] of [
    [`${prefixed}/vtt`, []],
    [prefixed, only(/does not answer as Foundry does.*route prefix/)],
    [at(await freePort()), only(/Nothing answers.*Start Foundry/)],
    [at(await listening(createServer(asFoundry("12.331")))), only(/12\.331 is too old/)],
    [`http://localhost:${port}`, only(/Keyhole's own address/)],
    [at(running.port), only(/Keyhole's own address/)],
  ])
    expect(await problemsOf({ port, foundry })).toEqual(expected);
});

describe("--url", () => {
  test("may lead to Keyhole, or fail to in several ways", async () => {
    const [{ port }, other] = [await keyhole(), await keyhole()];
    for (const [url, expected] of [
      [`${at(await proxyTo(port))}/under/a/path`, []],
      [at(await freePort()), only(/Nothing answers.*port forwarding/)],
      [at(await listening(createServer(asFoundry("13.351")))), only(/does not lead to Keyhole.*serve --foundry/)],
      [at(await proxyTo(await freePort())), only(/proxy .* cannot reach Keyhole.*Point the proxy/)],
      [at(other.port), only(/another Keyhole/)],
      [at(await proxyTo(port, { websockets: false })), only(/websocket does not get through.*nginx/)],
      [at(await proxyTo(port, { headers: { host: "inner.test" } })), only(/inner\.test.*X-Forwarded-Host/)],
      [at(port, "https"), only(/does not speak https/)],
    ])
      expect(await problemsOf({ port, url })).toEqual(expected);
  });

  test("cannot be checked until Keyhole runs", async () => {
    const port = await freePort();
    expect(await problemsOf({ port, url: at(port) })).toEqual(only(/Start "keyhole serve"/));
  });

  test("is not taken in by another program's socket.io", async () => {
    const [{ port }, server] = [await keyhole(), createServer()];
    const url = at(await proxyTo(port, { server, websockets: false }));
    new SocketServer(server, { path: SOCKET_PATH });
    expect(await problemsOf({ port, url })).toEqual(only(/websocket does not get through/));
  });

  test("is not followed to an address that was not given", async () => {
    let visits = 0;
    const elsewhere = at(await listening(createTcpServer((socket) => (visits++, socket.destroy()))));
    const url = at(await serving("", 301, { location: `${elsewhere}/_keyhole/health` }));
    const problems = await problemsOf({ port: await freePort(), url, foundry: url });
    expect(problems).toEqual([expect.stringContaining("it redirects to"), expect.stringContaining("Give players the")]);
    expect(visits).toBe(0);
  });
});

describe.runIf(spawnSync("openssl", ["version"]).status === 0)("https", () => {
  function certified(name, days = 1) {
    const [key, csr, cert, extensions] = ["key", "csr", "cert", "ext"].map((file) => join(scratchFolder(), file));
    const openssl = (...args) => expect(spawnSync("openssl", args).status).toBe(0);
    writeFileSync(extensions, `subjectAltName=${name}`);
    openssl(
      ..."req -new -nodes -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" "),
      "-keyout",
      key,
      "-out",
      csr,
    );
    openssl("x509", "-req", "-in", csr, "-signkey", key, "-days", `${days}`, "-extfile", extensions, "-out", cert);
    const options = { key: readFileSync(key), cert: readFileSync(cert) };
    return { trust: { NODE_EXTRA_CA_CERTS: cert }, server: (...handler) => createSecureServer(options, ...handler) };
  }
  const behind = async (port, { server }) =>
    at(await proxyTo(port, { server: server(), headers: { "x-forwarded-proto": "https" } }), "https");

  test("needs a certificate that is trusted, in date and for that name", async () => {
    const server = await keyhole();
    const { port } = server;
    const [expired, good, misnamed] = [certified(`IP:${host}`, 0), certified(`IP:${host}`), certified("DNS:a.test")];
    const url = await behind(port, good);
    expect(await problemsOf({ port, url })).toEqual(only(/not one that browsers trust/));
    expect((await doctor(server, ["--url", url], good.trust)).problems).toEqual([]);
    const { problems } = await doctor(server, ["--url", await behind(port, misnamed)], misnamed.trust);
    expect(problems[0]).toContain("for another name");
    const old = await behind(port, expired);
    await expect.poll(() => problemsOf({ port, url: old })).toEqual(only(/has expired\. Renew/));
  });

  test("for Foundry needs https for Keyhole, unless Foundry's pages come through Keyhole", async () => {
    const foundry = at(await listening(certified(`IP:${host}`).server(asFoundry("13.351"))), "https");
    const inFront = await keyhole({ foundry: at(await listening(createServer(asFoundry("13.351")))) });
    const isMixed = async ({ port }) =>
      /refuse that mixture/.test((await problemsOf({ port, foundry, url: at(port) })).join());
    expect([await isMixed(await keyhole()), await isMixed(inFront)]).toEqual([true, false]);
  });
});
