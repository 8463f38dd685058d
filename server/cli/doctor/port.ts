// What is on Keyhole's own port.
import { once } from "node:events";
import { createServer, isIPv6 } from "node:net";
import ipaddr from "ipaddr.js";
import packageJson from "../../../package.json" with { type: "json" };
import type { Health } from "../../../schemas/wire/routes.ts";
import type { Finding } from "./finding.ts";
import { askHealth, HEALTH, readAs } from "./requests.ts";

const WILDCARDS: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, "");
  return bare === "localhost" || (ipaddr.isValid(bare) && ipaddr.process(bare).range() === "loopback");
}

function siteAt(host: string, port: number): string {
  const address = WILDCARDS[host] ?? host;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

async function whyCannotListen(host: string, port: number): Promise<string | undefined> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), "listening");
    await once(server.close(), "close");
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

function whyNotThisVersion(port: number, { keyhole }: Health): Finding | undefined {
  if (keyhole === packageJson.version) return undefined;
  return {
    seen: `Keyhole ${keyhole} is running on port ${port}, but the one that is installed is ${packageJson.version}`,
    fix: "Stop it and start it again. Then update the module in Foundry",
  };
}

export async function checkPort(host: string, port: number): Promise<{ finding: Finding; running?: Health }> {
  const reply = await askHealth(siteAt(host, port));
  const running = readAs(HEALTH, reply);
  if (running)
    return { finding: whyNotThisVersion(port, running) ?? { seen: `Keyhole is running on port ${port}` }, running };
  // Windows and macOS let a second program listen on every address while a first has one of them.
  const code = "status" in reply ? "EADDRINUSE" : await whyCannotListen(host, port);
  if (code === undefined) return { finding: { seen: `Keyhole is not running, and port ${port} is free for it` } };
  if (code === "EADDRINUSE") {
    const fix = "Stop that program, or give Keyhole another port with --port. Foundry and Keyhole cannot share one";
    return { finding: { seen: `Port ${port} is in use by something that is not Keyhole`, fix } };
  }
  const fix =
    code === "EACCES"
      ? "Choose another with --port, above 1023"
      : "Leave out --host, or give one of this machine's addresses";
  return { finding: { seen: `Keyhole cannot listen on ${host}, port ${port} (${code})`, fix } };
}

/** One that is running may have been given another --host than the doctor was, so it is tried at `addresses`. */
export async function isOnLoopbackOnly(
  host: string,
  port: number,
  isRunning: boolean,
  addresses: readonly string[],
): Promise<boolean> {
  if (!isRunning || !(host in WILDCARDS) || addresses.length === 0) return isLoopback(host);
  const replies = await Promise.all(addresses.map((address) => askHealth(siteAt(address, port))));
  return replies.every((reply) => readAs(HEALTH, reply) === undefined);
}
