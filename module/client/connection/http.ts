import type { Reason } from "../../../schemas/wire/messages.ts";
import { PREFIX } from "../../../schemas/wire/routes.ts";
import { ErrorWithReason } from "../../../schemas/wire/reasons.ts";

/** A server's address, from that or from a link to its console or its module. */
export const siteOf = (url: string): string => url.replace(new RegExp(`(${PREFIX})?(/module\\.(json|zip))?/*$`), "");

/** Always under the prefix, since the rest of that site may be Foundry's, which must get no credential. */
export const addressOf = (url: string, ...parts: (string | number)[]): string =>
  [siteOf(url) + PREFIX, ...parts.map(encodeURIComponent)].join("/");

/** Rejects with the authority's reason if it refuses. */
export async function upload<Answer>(address: string, credential: string, body: Blob): Promise<Answer> {
  const response = await fetch(address, { method: "POST", headers: { Authorization: `Bearer ${credential}` }, body });
  // This and any other page of HTML are a proxy's.
  if (response.status === 413) throw new Error("the proxy in front of Keyhole does not take a file so large");
  if (response.headers.get("Content-Type")?.includes("html"))
    throw new Error(`the proxy in front of Keyhole answered ${response.status}`);
  if (response.status === 422 || response.status === 429) throw new ErrorWithReason((await response.json()) as Reason);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}
