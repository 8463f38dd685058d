// One question to one address. A redirect is never followed, since the user did not give the address that it leads to.
import { z } from "zod";
import { PREFIX, type Health } from "../../../schemas/wire/routes.ts";
import type { Finding } from "./finding.ts";

export const TIMEOUT_MS = 10_000;

export interface Answer {
  readonly status: number;
  readonly redirect: string | null;
  readonly json: unknown;
}

/** No answer. The code is Node's. */
export interface NoAnswer {
  readonly code: string;
}

export async function ask(url: string): Promise<Answer | NoAnswer> {
  try {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const json: unknown = await response.json().catch(() => undefined);
    return { status: response.status, redirect: response.headers.get("location"), json };
  } catch (error) {
    const { name, cause } = error as { name: string; cause?: { code?: string; message?: string } };
    return { code: name === "TimeoutError" ? "ETIMEDOUT" : (cause?.code ?? cause?.message ?? name) };
  }
}

export const readAs = <Shape>(shape: z.ZodType<Shape>, reply: Answer | NoAnswer): Shape | undefined =>
  "json" in reply ? shape.safeParse(reply.json).data : undefined;

export const HEALTH: z.ZodType<Health> = z.object({
  status: z.literal("ok"),
  keyhole: z.string(),
  instance: z.string(),
});

export const askHealth = (site: string): Promise<Answer | NoAnswer> => ask(`${site}${PREFIX}/health`);

const CAUSES: readonly [code: RegExp, cause: string, fix: string][] = [
  [/^CERT_HAS_EXPIRED$/, "its certificate has expired", "Renew the certificate, and check this machine's clock"],
  [
    /ALTNAME/,
    "its certificate is for another name",
    "Use the name that is on the certificate, or get one for this name",
  ],
  [
    /^UNABLE_TO_/,
    "its certificate cannot be traced to a trusted issuer",
    "Give the proxy the whole chain, which is often named fullchain.pem, from an issuer such as Let's Encrypt",
  ],
  [
    /CERT/,
    "its certificate is not one that browsers trust",
    "Get one from an issuer such as Let's Encrypt. Caddy does that by itself",
  ],
  [/^ERR_SSL_/, "it does not speak https", "Begin the address with http://, or put a proxy with https there"],
  [/^(ENOTFOUND|EAI_)/, "no computer has that name", "Check its spelling, and that the name points to this machine"],
  [/^bad port$/, "browsers refuse that port", "Use another port"],
];

/** `fix` is for when nothing more is known than that there was no answer. */
export function unreachable(site: string, { code }: NoAnswer, fix: string): Finding {
  const known = CAUSES.find(([pattern]) => pattern.test(code));
  if (known) return { seen: `${site} cannot be used: ${known[1]}`, fix: known[2] };
  return { seen: `Nothing answers at ${site} (${code})`, fix };
}

export const describeAnswer = ({ status, redirect }: Answer): string =>
  redirect === null ? `it answered ${status}` : `it redirects to ${redirect}`;
