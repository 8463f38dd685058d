import type { Request } from "../../access/principal.ts";
import { isFor } from "../../basics/command-routes.ts";
import { Refusal } from "../../basics/refusal.ts";
import { forgetOldRequests, senderOf } from "../../basics/request-ids.ts";
import type { Truth } from "../../game/truth/state.ts";
import type { VaultState } from "../../vault/state.ts";
import { replyTo, type Asked, type Client, type Result } from "./clients.ts";

const keyOf = (request: Request): string => `${request.id} ${senderOf(request)}`;

/**
 * Gives a request one answer, however often and on whichever connection it arrives. The logs remember what was carried
 * out. This remembers the rest, which need not outlast the process, since no connection does.
 */
export class Receipts {
  private readonly waiting = new Map<string, Set<Client>>();
  /** By sender, so that nobody's requests push out another's. */
  private readonly refusals = new Map<string, Map<number, Result>>();

  constructor(
    private readonly truth: Truth,
    private readonly vault: VaultState,
  ) {}

  /** Notes that the client wants the answer. False if the request is waiting for one already. */
  open({ request, client }: Asked): boolean {
    const clients = this.waiting.get(keyOf(request));
    this.waiting.set(keyOf(request), (clients ?? new Set<Client>()).add(client));
    return clients === undefined;
  }

  refusalOf(request: Request): Result | undefined {
    return this.refusals.get(senderOf(request))?.get(request.id);
  }

  /** For a request that is not waiting, and so is in no tick that has yet to be written. */
  loggedResultOf(request: Request): Result | undefined {
    if (this.truth.carriedOut.get(senderOf(request))?.includes(request.id)) return "done";
    const isForVault = request.role === "keeper" && isFor("vault", request.command);
    const revisions = isForVault ? this.vault.answered.get(request.id) : undefined;
    return revisions && { revisions };
  }

  /** To each client that has asked. */
  answer({ request }: Asked, result: Result): void {
    if (result instanceof Refusal || (typeof result === "string" && result !== "done")) {
      const refusals = this.refusals.get(senderOf(request)) ?? new Map<number, Result>();
      this.refusals.set(senderOf(request), refusals.set(request.id, result));
      forgetOldRequests(refusals);
    }
    const clients = this.waiting.get(keyOf(request)) ?? [];
    this.waiting.delete(keyOf(request));
    for (const client of clients) replyTo({ client, request }, result);
  }
}
