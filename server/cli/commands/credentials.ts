// These only read the store, so they work beside a running server.
import { Credentials, type Credential, type StoredCredential } from "../../access/credentials.ts";
import { RevocationFile } from "../../node/store/revocations.ts";
import { quoted } from "../../basics/refusal.ts";
import { systemClock } from "../../node/clock.ts";
import { withCheckedStore } from "../../node/maintenance/integrity-check.ts";

/** A label is whatever a browser or a roster said, and goes to a terminal. */
export const printable = (label: string): string => quoted(label.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " "));

const lineOf = ({ id, world, principal, label, origin, usedAt }: Credential): string =>
  [
    id,
    principal.role,
    `world ${world}`,
    `last used ${new Date(usedAt).toISOString().slice(0, 10)}`,
    printable(label),
    origin ?? "",
  ]
    .join("  ")
    .trimEnd();

const withCredentials = (folder: string, use: (credentials: Credentials) => string): Promise<string> =>
  withCheckedStore(folder, (store) =>
    use(new Credentials(store.table<StoredCredential>("credentials"), new RevocationFile(folder), systemClock)),
  );

export const listCredentials = (folder: string): Promise<string> =>
  withCredentials(folder, (credentials) => {
    const byWorld = credentials.list().sort((one, other) => one.world.localeCompare(other.world));
    return byWorld.map(lineOf).join("\n") || "Nobody has a credential.";
  });

export const revokeCredential = (folder: string, id: string): Promise<string> =>
  withCredentials(folder, (credentials) => ["Revoked:", ...credentials.revoke(id).map(lineOf)].join("\n"));
