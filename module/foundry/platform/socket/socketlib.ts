// socketlib waits for the answer to each call for ever. Its messages: farling42/foundryvtt-socketlib, src/socketlib.js.
import type { Data } from "../../../../schemas/foundry-data/documents.ts";
import { socket } from "./socket.ts";

const [REQUEST, RESULT, EXCEPTION] = [1, 3, 4];

/** Undefined unless the message is socketlib's, and of that type. */
function failureFor(message: unknown, wanted: number): Data | undefined {
  const { id, type } = (message ?? {}) as Data;
  const isWanted = typeof id === "string" && type === wanted && game.modules.get("socketlib")?.active;
  return isWanted ? { id, type: EXCEPTION, userId: game.user.id } : undefined;
}

/** For a message that is not sent. If it is a call or its result, the caller gets an error. Returns what to send instead. */
export function failSocketlibCall(event: string, [message]: unknown[]): unknown[] | null {
  const [ownCall, result] = [failureFor(message, REQUEST), failureFor(message, RESULT)];
  if (!ownCall) return result ? [result] : null;
  // An answer counts only if it is from the user who was asked.
  const { recipient } = message as Data;
  const asked: unknown = Array.isArray(recipient) ? recipient[0] : game.users.activeGM?.id;
  for (const listener of socket().listeners(event)) listener(ownCall, asked);
  return null;
}

/** For another browser's call that is not let in. */
export function refuseSocketlibCall(event: string, [message]: unknown[]): void {
  const failure = failureFor(message, REQUEST);
  if (failure) socket().emit(event, failure);
}
