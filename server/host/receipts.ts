import type { Request } from "../access/principal.ts";
import { forgetOldRequests, senderOf } from "../basics/request-ids.ts";

const keyOf = (request: Request): string => `${request.id} ${senderOf(request)}`;

/**
 * Gives a request one answer, however often and on whichever connection it arrives. The logs remember what was carried
 * out. This remembers the rest, which need not outlast the process, since no connection does.
 */
export class Receipts<Client, Refused> {
  private readonly waiting = new Map<string, Set<Client>>();
  /** By sender, so that nobody's requests push out another's. */
  private readonly refusals = new Map<string, Map<number, Refused>>();

  /** Notes that the client wants the answer. False if the request is waiting for one already. */
  open(request: Request, client: Client): boolean {
    const clients = this.waiting.get(keyOf(request));
    this.waiting.set(keyOf(request), (clients ?? new Set<Client>()).add(client));
    return clients === undefined;
  }

  refusalOf(request: Request): Refused | undefined {
    return this.refusals.get(senderOf(request))?.get(request.id);
  }

  /** Returns those who want the answer. */
  close(request: Request, refusal: Refused | undefined): Set<Client> {
    if (refusal !== undefined) {
      const refusals = this.refusals.get(senderOf(request)) ?? new Map<number, Refused>();
      this.refusals.set(senderOf(request), refusals.set(request.id, refusal));
      forgetOldRequests(refusals);
    }
    const clients = this.waiting.get(keyOf(request))!;
    this.waiting.delete(keyOf(request));
    return clients;
  }
}
