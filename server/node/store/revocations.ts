// Revoked ids are lines in a file of their own. The command line can add one beside a running server, which alone
// writes to the store, and restoring an older store brings none of them back.
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Revocations } from "../../access/credentials.ts";
import { Refusal } from "../../basics/refusal.ts";
import { syncFolder } from "./folder.ts";

export class RevocationFile implements Revocations {
  private readonly path: string;
  private readonly ids = new Set<string>();
  private sizeRead = 0;

  constructor(folder: string) {
    this.path = join(folder, "revoked.txt");
    this.readNew();
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(ids: readonly string[]): void {
    for (const id of ids) this.ids.add(id);
    try {
      // Each line begins with its break, so that one which was cut short cannot spoil the next.
      appendFileSync(this.path, ids.map((id) => `\n${id}`).join(""), { flush: true });
      syncFolder(dirname(this.path));
    } catch (error) {
      throw new Refusal(`the revocation could not be saved (${(error as NodeJS.ErrnoException).code})`);
    }
  }

  readNew(): string[] {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size === 0 || size === this.sizeRead) return [];
    const added = readFileSync(this.path, "utf8")
      .split(/\s+/)
      .filter((id) => id !== "" && !this.ids.has(id));
    this.sizeRead = size;
    for (const id of added) this.ids.add(id);
    return added;
  }
}
