// A file that is deleted while it is open still takes writes, and they are lost when it is closed.
import { statSync } from "node:fs";
import { join } from "node:path";
import { because, ErrorWithReason } from "../../../schemas/wire/reasons.ts";

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev} ${stats.ino}`;
}

/** For files that this process has open. Returns a check, which throws while any of them is not under its name. */
export function presenceOf(folder: string, names: readonly string[]): () => void {
  const identities = names.map((name) => identityOf(join(folder, name)));
  return () => {
    const name = names.find((each, at) => identityOf(join(folder, each)) !== identities[at]);
    if (name !== undefined) throw new ErrorWithReason(because("fileGone", { name }));
  };
}
