// socketlib waits for the answer to each call for ever. Its messages: farling42/foundryvtt-socketlib, src/socketlib.js.
import type { Data } from "../../../schemas/documents.ts";
import { socket } from "./socket.ts";

const [REQUEST, RESULT, EXCEPTION] = [1, 3, 4];

/** For a message that is not sent. If it is a call or its result, the caller gets an error. Returns what to send instead. */
export function failSocketlibCall(event: string, [message]: unknown[]): unknown[] | null {
  const { id, type, handlerName, recipient } = (message ?? {}) as Data;
  if (typeof id !== "string" || !game.modules.get("socketlib")?.active) return null;
  const failure = { id, type: EXCEPTION, userId: game.user.id };
  if (type === RESULT) return [failure];
  if (type !== REQUEST || typeof handlerName !== "string") return null;
  // An answer counts only if it is from the user who was asked.
  const asked: unknown = Array.isArray(recipient) ? recipient[0] : game.users.activeGM?.id;
  for (const listener of socket().listeners(event)) listener(failure, asked);
  return null;
}
