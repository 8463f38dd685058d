// Whether the address after --url leads to Keyhole, as a player's browser would use it.
import { io } from "socket.io-client";
import { z } from "zod";
import { NOTHING_BEHIND, PREFIX, SOCKET_PATH, type Health } from "../../../schemas/wire/routes.ts";
import type { Finding } from "./finding.ts";
import { isLoopback } from "./port.ts";
import { ask, askHealth, describeAnswer, HEALTH, readAs, TIMEOUT_MS, unreachable } from "./requests.ts";

const START_IT = 'Start "keyhole serve", and run doctor again in a second terminal';

/** It shows no credential. Only Keyhole's refusal comes with `data`, so Foundry's own socket cannot pass for it. */
function passesWebsockets(site: string): Promise<boolean> {
  const { origin, pathname: path } = new URL(site + SOCKET_PATH);
  const options = { transports: ["websocket"], reconnection: false, forceNew: true, timeout: TIMEOUT_MS };
  const socket = io(origin, { ...options, path, extraHeaders: { origin } });
  return new Promise<boolean>((resolve) => {
    setTimeout(resolve, TIMEOUT_MS, false).unref();
    socket.on("connect", () => resolve(false));
    socket.on("connect_error", (error) => resolve((error as { data?: unknown }).data !== undefined));
  }).finally(() => socket.disconnect());
}

/** Returns what is wrong, if it does not lead to the Keyhole that is running here. */
export async function whyNotReached(site: string, running: Health | undefined): Promise<Finding | undefined> {
  const reply = await askHealth(site);
  if ("code" in reply) {
    const fix =
      "Check the port forwarding on your router, and the firewall. Some routers answer their public address only " +
      `from outside: to be sure, open ${site}${PREFIX}/health on a phone with its Wi-Fi off`;
    return unreachable(site, reply, running ? fix : START_IT);
  }
  const reached = readAs(HEALTH, reply);
  if (reached && (running === undefined || reached.instance === running.instance)) return undefined;
  if (reached)
    return {
      seen: `${site} leads to another Keyhole than this one`,
      fix: "Stop the other, or point the link at this one",
    };
  if (NOTHING_BEHIND.includes(reply.status)) {
    const fix = running ? "Point the proxy at Keyhole's port" : START_IT;
    return { seen: `The proxy at ${site} cannot reach Keyhole (${describeAnswer(reply)})`, fix };
  }
  return {
    seen: `${site} does not lead to Keyhole (${describeAnswer(reply)})`,
    fix:
      reply.redirect?.endsWith(`${PREFIX}/health`) === true
        ? "Give players the address that it redirects to, and check that one"
        : `Forward that port to "keyhole serve --foundry", or have your proxy pass ${PREFIX}/ to Keyhole's port`,
  };
}

/** For an address that is known to lead to Keyhole. */
export async function* checkWebsocketAndLink(site: string): AsyncGenerator<Finding> {
  const forWhom = isLoopback(new URL(site).hostname) ? ", though only on this machine" : "";
  yield (await passesWebsockets(site))
    ? { seen: `${site} leads to Keyhole, websocket included${forWhom}` }
    : {
        seen: `${site} leads to Keyhole, but its websocket does not get through`,
        fix:
          'Turn on websockets in the proxy. In nginx that is "proxy_http_version 1.1", ' +
          '"proxy_set_header Upgrade $http_upgrade" and "proxy_set_header Connection upgrade"',
      };
  const manifest = readAs(z.object({ download: z.url() }), await ask(`${site}${PREFIX}/module.json`));
  if (manifest && new URL(manifest.download).origin !== new URL(site).origin) {
    yield {
      seen: `The module link would send Foundry to ${manifest.download}`,
      fix: "Have the proxy send the headers X-Forwarded-Host and X-Forwarded-Proto, and run it on Keyhole's machine",
    };
  }
}
