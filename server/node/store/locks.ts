// The locks are the operating system's, so they end with the process, however that ends.
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock, waitForLockSync } from "fs-native-extensions";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { doing, LOCK_FILE, makeFolder, STORE_FILE } from "./folder.ts";

/** Past the end of any file, since Windows lets nobody else read what is locked. macOS locks only whole files. */
const [OFFSET, LENGTH] = process.platform === "darwin" ? [0, 0] : [2 ** 52, 1];

export class FolderInUse extends Refusal {}

/** Keeps every other writer out of a data folder. */
export class DataLock {
  private readonly files = new Map<string, number>();

  /** Throws FolderInUse. */
  constructor(private readonly folder: string) {
    try {
      doing(`keep data in ${quoted(folder)}`, () => {
        makeFolder(folder);
        this.take(LOCK_FILE);
        // Not kept, since a restore moves the store, and Windows cannot move a file that is open.
        this.takeStore();
        this.release([STORE_FILE]);
      });
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** For a server. Without it, to delete the other file would let a second one in. */
  takeStore(): void {
    if (existsSync(join(this.folder, STORE_FILE))) this.take(STORE_FILE);
  }

  private take(name: string): void {
    const file = openSync(join(this.folder, name), "a+");
    this.files.set(name, file);
    if (tryLock(file, OFFSET, LENGTH)) return;
    throw new FolderInUse(
      `another Keyhole is using ${quoted(this.folder)}; stop that one, or give another folder with --data`,
    );
  }

  release(names = [STORE_FILE, LOCK_FILE]): void {
    for (const name of names) {
      if (this.files.has(name)) closeSync(this.files.get(name)!);
      this.files.delete(name);
    }
  }
}

/** Waits until no other process is at work in a folder. */
export function withFolderLock<Result>(folder: string, work: () => Result): Result {
  makeFolder(folder);
  const file = openSync(join(folder, "turn.lock"), "a+");
  try {
    waitForLockSync(file);
    return work();
  } finally {
    closeSync(file);
  }
}
