// The way from a player's browser to Keyhole and Foundry.
import { networkInterfaces } from "node:os";
import type { Finding } from "./finding.ts";
import { checkFoundry, isFoundry } from "./foundry.ts";
import { checkWebsocketAndLink, whyNotReached } from "./players-link.ts";
import { checkPort, isOnLoopbackOnly } from "./port.ts";

export interface Network {
  readonly host: string;
  readonly port: number;
  readonly foundry?: string;
  readonly url?: string;
}

const ownAddresses = (): string[] =>
  Object.values(networkInterfaces()).flatMap((each = []) =>
    each.filter(({ internal, family }) => !internal && family === "IPv4").map(({ address }) => address),
  );

const LOOPBACK_ONLY: Finding = {
  seen: "Keyhole listens on this machine only, so players elsewhere cannot reach it",
  fix: "Start it without --host. If a proxy on this machine stands in front of it, give doctor the players' link with --url",
};

const MIXED_CONTENT: Finding = {
  seen: "Foundry is on https and Keyhole is on http, and browsers refuse that mixture",
  fix: "Put Keyhole behind a proxy with https, such as Caddy, and give that address",
};

export async function checkNetwork(
  { host, port, foundry, url }: Network,
  addresses = ownAddresses,
): Promise<{ findings: Finding[]; isRunning: boolean }> {
  const { finding, running } = await checkPort(host, port);
  const [findings, isRunning] = [[finding], running !== undefined];
  if (foundry !== undefined) findings.push(await checkFoundry(foundry, port));

  const fault = url === undefined ? undefined : await whyNotReached(url, running);
  if (fault) findings.push(fault);
  if (url !== undefined && !fault) for await (const each of checkWebsocketAndLink(url)) findings.push(each);
  else if (await isOnLoopbackOnly(host, port, isRunning, addresses())) findings.push(LOOPBACK_ONLY);

  // If Foundry's pages come through the players' link as well, they are on http too.
  if (foundry?.startsWith("https:") && url?.startsWith("http:") && !(await isFoundry(url)))
    findings.push(MIXED_CONTENT);
  return { findings, isRunning };
}
