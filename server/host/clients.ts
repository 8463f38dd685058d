// A room's connections, and the order in which frames and replies go to each.
import type { KeeperReply } from "../../schemas/wire/messages.ts";
import { because } from "../../schemas/wire/reasons.ts";
import type { AccessCommand } from "../access/commands.ts";
import type { Principal, Request } from "../access/principal.ts";
import { replyFrame } from "../feeds/player/feed.ts";
import { Refusal, StorageFault } from "../basics/refusal.ts";
import type { Answer } from "../game/tick.ts";
import { keeperFrame } from "../feeds/keeper/feed.ts";

/** What a connection over a network adds. */
export interface Line {
  /** While it is, what it has not been sent stays in its feed, where newer state replaces older. */
  isBehind(): boolean;
  /** Throws a Refusal. */
  manageAccess(command: AccessCommand): Partial<KeeperReply>;
}

export interface Client {
  readonly principal: Principal;
  readonly stage: string | undefined;
  readonly feed: { framesAt(tick: number): Uint8Array[]; fleetingAt?(tick: number): Uint8Array[] };
  readonly send: (frame: Uint8Array) => void;
  readonly line: Line | undefined;
  /** While its feed waits, so do its replies, since each follows the frames that show its effect. */
  held: Uint8Array[] | null;
}

export interface Asked {
  readonly client: Client;
  readonly request: Request;
}

export function replyTo({ client, request }: Asked, answer: Answer | Partial<KeeperReply>): void {
  const { id } = request;
  const send = (frame: Uint8Array): void => (client.held ? void client.held.push(frame) : client.send(frame));
  if (request.role === "player") return send(replyFrame(id, typeof answer === "string" ? answer : "not-found"));
  const refusal = answer === "frozen" ? new StorageFault(because("frozen")) : answer;
  const fields = refusal instanceof Refusal ? { refusal: refusal.reason } : typeof refusal === "object" && refusal;
  const isStorageFault = refusal instanceof StorageFault;
  send(keeperFrame({ kind: "KeeperReply", id, documents: [], revisions: [], unseen: [], isStorageFault, ...fields }));
}

export function releaseReplies(client: Client): void {
  for (const frame of client.held ?? []) client.send(frame);
  client.held = null;
}

/** Sends a client what is new to it. */
export function update(client: Client, tick: number): void {
  const { feed, line, send } = client;
  const isBehind = line?.isBehind() ?? false;
  for (const frame of isBehind ? (feed.fleetingAt?.(tick) ?? []) : feed.framesAt(tick)) send(frame);
  if (isBehind) client.held ??= [];
  else releaseReplies(client);
}

/** Unanswered, a request that meets a bug would be sent again after each reconnection, and meet it again. */
export function answeringFaults<Result>(asked: readonly Asked[], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    for (const each of asked) replyTo(each, new Refusal(because("fault")));
    throw error;
  }
}
