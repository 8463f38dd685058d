import type { KeeperMessage } from "../../../schemas/wire/messages.ts";

export type Kind = KeeperMessage["kind"];
export type MessageOf<Wanted extends Kind> = Extract<KeeperMessage, { kind: Wanted }>;

/** The authority's latest message of each kind, and for each scene where it names one. */
export class LatestMessages {
  private readonly messages = new Map<string, KeeperMessage>();

  /** Returns the one that it replaces. */
  keep(message: KeeperMessage): KeeperMessage | undefined {
    const key = `${message.kind} ${"stage" in message ? message.stage : ""}`;
    const previous = this.messages.get(key);
    this.messages.set(key, message.kind === "Beliefs" && !message.isWhole ? this.beliefsAfter(message) : message);
    return previous;
  }

  private beliefsAfter(change: MessageOf<"Beliefs">): KeeperMessage {
    const all = [...(this.latest("Beliefs", change.stage)?.beliefs ?? []), ...change.beliefs];
    return { ...change, beliefs: [...new Map(all.map((each) => [`${each.npc} ${each.investigator}`, each])).values()] };
  }

  latest<Wanted extends Kind>(kind: Wanted, stage = ""): MessageOf<Wanted> | undefined {
    return this.messages.get(`${kind} ${stage}`) as MessageOf<Wanted> | undefined;
  }
}
