import { DEMO } from "../../schemas/wire/routes.ts";
import type { Table } from "../ports/event-log.ts";
import type { StoredCredential } from "./credentials.ts";

/** Keeps the demo's credentials out of the store, so that they end with the process. */
export function withDemoInMemory(stored: Table<StoredCredential>): Table<StoredCredential> {
  const passing = new Map<string, StoredCredential>();
  return {
    get: (hash) => passing.get(hash) ?? stored.get(hash),
    set: (hash, credential) => (credential.world === DEMO ? passing : stored).set(hash, credential),
    delete: (hash) => (passing.has(hash) ? passing : stored).delete(hash),
    entries: () => [...stored.entries(), ...passing],
  };
}
