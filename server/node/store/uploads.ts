// One world's uploads of one kind, each named by its digest. Foundry keeps the originals, so they can be sent again.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { limits } from "../../../schemas/limits/quantities.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { digestOf } from "../../media/digest.ts";
import { Refusal } from "../../basics/refusal.ts";
import { makeFolder, renameDurably } from "./folder.ts";

/** Another upload's partial file may have been renamed since its folder was listed. */
const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ size }) => size,
    (error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? 0 : Promise.reject(error)),
  );

export abstract class Uploads {
  protected abstract readonly extension: string;

  constructor(readonly folder: string) {}

  /** Why a file could not be written, for the keeper. */
  protected abstract explain(error: NodeJS.ErrnoException): string;

  protected pathOf(digest: string): string {
    return join(this.folder, `${digest}.${this.extension}`);
  }

  has(digest: string): boolean {
    return /^[0-9a-f]{64}$/.test(digest) && existsSync(this.pathOf(digest));
  }

  private async checkRoom(): Promise<void> {
    const most = limits.worldFilesMax.value;
    let used = 0;
    for (const name of existsSync(this.folder) ? await readdir(this.folder) : [])
      used += await sizeOf(join(this.folder, name));
    if (used < most) return;
    throw new Refusal(because("uploadsFull", { limit: most / 2 ** 30 }));
  }

  /** Returns the upload's digest, once what `write` makes of it is on the disk. */
  protected async keep(upload: Buffer, write: (path: string) => Promise<unknown>): Promise<string> {
    const digest = await digestOf(upload);
    if (this.has(digest)) return digest;

    await this.checkRoom();
    const partial = join(this.folder, `${randomUUID()}.partial`);
    try {
      makeFolder(this.folder);
      await write(partial);
      // Or a power cut could leave its name on a file that is not all there.
      await appendFile(partial, "", { flush: true });
      renameDurably(partial, this.pathOf(digest));
    } catch (error) {
      await rm(partial, { force: true }).catch(() => undefined);
      // A second upload of it may have won the race, and on Windows cannot be replaced while it is being read.
      if (!this.has(digest)) throw new Refusal(this.explain(error as Error));
    }
    return digest;
  }
}
