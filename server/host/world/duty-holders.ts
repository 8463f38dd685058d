import type { Duty } from "../../../schemas/wire/messages.ts";
import { Refusal } from "../../basics/refusal.ts";
import type { Client, Clients } from "./clients.ts";

/** Which connection is carrying out each duty. A claim ends with its connection, so none is stored. */
export class DutyHolders {
  private readonly byDuty = new Map<number, Client>();

  constructor(private readonly clients: Clients) {}

  /** Throws a Refusal if another connection holds it. */
  take(open: readonly Duty[], duty: number, client: Client): void {
    for (const [id, holder] of this.byDuty)
      if (!this.clients.has(holder) || !open.some((each) => each.id === id)) this.byDuty.delete(id);
    if ((this.byDuty.get(duty) ?? client) !== client) throw new Refusal("another tab is doing that");
    this.byDuty.set(duty, client);
  }
}
