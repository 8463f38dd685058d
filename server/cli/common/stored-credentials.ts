// These only read the store, so they work beside a running server.
import { Credentials, type Credential, type StoredCredential } from "../../access/credentials.ts";
import { systemClock } from "../../node/clock.ts";
import { withCheckedStore } from "../../node/maintenance/integrity-check.ts";
import { RevocationFile } from "../../node/store/revocations.ts";
import { printable } from "./text.ts";

export const describeCredential = ({ id, world, principal, label, origin, usedAt }: Credential): string =>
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

export const withCredentials = (folder: string, use: (credentials: Credentials) => string): Promise<string> =>
  withCheckedStore(folder, (store) =>
    use(new Credentials(store.table<StoredCredential>("credentials"), new RevocationFile(folder), systemClock)),
  );
