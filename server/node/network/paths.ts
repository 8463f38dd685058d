// Which requests are Keyhole's own, and at what address they were made.
import type { IncomingMessage } from "node:http";
import { PREFIX } from "../../../schemas/wire/routes.ts";
import { isTrustedProxy } from "./caller.ts";

/** Up to the end of the prefix. What comes before it is Foundry's route prefix, or a proxy's path. */
export const UP_TO_PREFIX = new RegExp(`^[^?]*?${PREFIX}(?=[/?]|$)`);

const ALSO_AT_ROOT = /^\/(health|module\.json|module\.zip)(\?|$)/;

export const isOwn = ({ url = "" }: IncomingMessage): boolean => UP_TO_PREFIX.test(url) || ALSO_AT_ROOT.test(url);

/** As the browser's address bar has it. `above` is a path that a proxy took off. */
export function reachedAt({ headers, socket }: IncomingMessage): Record<"protocol" | "host" | "above", string> {
  const isProxy = socket.remoteAddress !== undefined && isTrustedProxy(socket.remoteAddress, 0);
  const said = (name: string): string =>
    isProxy ? String(headers[`x-forwarded-${name}`] ?? "").replace(/\s*,.*/, "") : "";
  return {
    protocol: /^(https|wss)$/i.test(said("proto")) ? "https" : "http",
    host: said("host") || (headers.host ?? ""),
    above: /^(\/[^/?#]+)*/.exec(said("prefix"))![0],
  };
}
