// Real web servers on loopback, with the configurations that the manual prints.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../../../support/program.ts";

const isMissing = (program, option) => spawnSync(program, [option]).error !== undefined;

export const noOpenssl = isMissing("openssl", "version");
export const noNginx = noOpenssl || isMissing("nginx", "-v");
if (noNginx && process.env.KEYHOLE_REQUIRE_NGINX) throw new Error("nginx and openssl are required, and one is missing");

export const portOf = (url) => new URL(url).port;

/** Resolves to its origin. It closes with the test. */
export async function listening(server, port = 0) {
  const sockets = new Set<any>();
  server.on("connection", (socket) => sockets.add(socket));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export async function freePort() {
  const server = createServer();
  const port = portOf(await listening(server));
  await once(server.close(), "close");
  return port;
}

export function certificate() {
  const folder = scratchFolder();
  const [key, cert] = ["privkey.pem", "fullchain.pem"].map((name) => join(folder, name));
  const kind = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=foundry.test";
  const names = "subjectAltName=DNS:foundry.test,IP:127.0.0.1";
  expect(spawnSync("openssl", [...kind.split(" "), "-addext", names, "-keyout", key, "-out", cert]).status).toBe(0);
  return { folder, key, cert };
}

function recipe(language, keyhole, foundry) {
  const [, text] = new RegExp(`\`\`\`${language}\n([^\`]+)`).exec(readFileSync("docs/hosting/network.md", "utf8"));
  return text.replace(/:(30100|30000)\b/g, (_, port) => `:${portOf(port === "30100" ? keyhole : foundry)}`);
}

async function launch(program, args, port, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (data) => (log += data));
  onTestFinished(async () => {
    // Caddy waits for its connections. nginx must be left to end its workers.
    child.kill(program === "caddy" ? "SIGKILL" : "SIGTERM");
    await exited;
  });
  const state = () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => (socket.destroy(), "listening"),
      () => log,
    );
  };
  await expect.poll(state).toBe("listening");
  return `https://foundry.test:${port}`;
}

export async function nginx(keyhole, foundry) {
  const [{ folder }, port] = [certificate(), await freePort()];
  // Under root, its workers are another user.
  chmodSync(folder, 0o755);
  const site = recipe("nginx", keyhole, foundry)
    .replaceAll("/etc/letsencrypt/live/foundry.example.com", folder)
    .replace("foundry.example.com", "foundry.test")
    .replace("listen 443", `listen 127.0.0.1:${port}`);
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const whole = `daemon off; pid nginx.pid; events {} http { access_log off; ${buffers.join(" ")} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), whole);
  return launch("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], port);
}

export async function caddy(keyhole, foundry) {
  const [{ folder, key, cert }, port] = [certificate(), await freePort()];
  const site = recipe("caddyfile", keyhole, foundry).replace(
    "foundry.example.com {",
    `foundry.test:${port} {\nbind 127.0.0.1\ntls ${cert} ${key}`,
  );
  const path = join(folder, "Caddyfile");
  writeFileSync(path, `{\nadmin off\nauto_https off\n}\n${site}`);
  return launch("caddy", ["run", "--config", path], port, { XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder });
}
