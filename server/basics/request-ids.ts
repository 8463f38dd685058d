/**
 * How many of each sender's latest requests are remembered, so that a repeat is not carried out again. It has to cover
 * all that a tab has unanswered, and all that its owner's other tabs ask while it is away.
 */
export const REQUESTS_REMEMBERED = 4096;

/** For a map that is filled in the order of the requests. */
export function forgetOldRequests(byId: Map<number, unknown>): void {
  if (byId.size > REQUESTS_REMEMBERED) byId.delete(byId.keys().next().value!);
}

/** Each player counts their own requests, and all keepers share one count. */
export const senderOf = (request: object): string =>
  "player" in request ? `player ${String(request.player)}` : "keeper";
