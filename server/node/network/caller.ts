// Where a request comes from, as far as that can be known.
import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";
import type { Caller } from "../../ports/transport.ts";

/** Only a proxy on this machine is believed about whom it speaks for, and at what address it was reached. */
export const isTrustedProxy = proxyAddress.compile("loopback");

/** An IPv6 subscriber has a whole /64 to choose from. */
export function networkOf(address = ""): string {
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  return "parts" in parsed ? `${new ipaddr.IPv6(parsed.parts.fill(0, 4)).toString()}/64` : parsed.toString();
}

export function callerOf(request: IncomingMessage): Caller {
  const { origin, host, "x-forwarded-host": forwardedHost } = request.headers;
  const { remoteAddress } = request.socket;
  const reachedAt = (remoteAddress && isTrustedProxy(remoteAddress, 0) && forwardedHost) || host;
  return {
    address: networkOf(remoteAddress && proxyAddress(request, isTrustedProxy)),
    origin,
    isOwnPage: origin?.replace(/^https?:\/\//, "") === reachedAt,
  };
}

/** Not a sandboxed frame, a local file or an extension, none of which is Foundry or the console. */
export const isFromASite = ({ origin }: Caller): boolean =>
  origin === undefined || /^https?:\/\/[!-.0-~]{1,260}$/.test(origin);
