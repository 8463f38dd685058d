// What this tab keeps through a reload. It is filed under the keeper's credential, so another world finds none of it.
import { CREDENTIAL } from "./server.ts";

const KEY = `keyhole.console.${CREDENTIAL}`;

/** Storage may be barred or full. The page then works on, and a reload forgets. */
function tryStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const kept = new Map(tryStorage((storage) => JSON.parse(storage.getItem(KEY)!) as [string, unknown][]));
let isLeaving = false;

export const recall = <Value>(name: string): Value | undefined => kept.get(name) as Value | undefined;

export function remember(name: string, value: unknown): void {
  kept.set(name, value);
  if (!isLeaving) tryStorage((storage) => storage.setItem(KEY, JSON.stringify([...kept])));
}

export function forgetAndReload(): void {
  isLeaving = true;
  tryStorage((storage) => storage.removeItem(KEY));
  location.reload();
}
