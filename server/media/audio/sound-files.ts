import { readFile, writeFile } from "node:fs/promises";
import { SAMPLE_BYTES, SAMPLE_MAX } from "../../../schemas/wire/audio.ts";
import { Refusal } from "../../basics/refusal.ts";
import { Uploads } from "../../node/store/uploads.ts";
import type { Samples } from "./muffling.ts";

export class SoundFiles extends Uploads {
  protected readonly extension = "pcm";

  protected explain({ code }: NodeJS.ErrnoException): string {
    return `it could not be stored (${code})`;
  }

  async read(digest: string): Promise<Samples> {
    const bytes = await readFile(this.pathOf(digest));
    return { length: bytes.length / SAMPLE_BYTES, at: (index) => bytes.readInt16LE(index * SAMPLE_BYTES) / SAMPLE_MAX };
  }

  /** Returns its digest, or throws a Refusal that names what is wrong with it. */
  async add(bytes: Buffer | undefined): Promise<string> {
    if (!bytes?.length) throw new Refusal("it has no samples");
    if (bytes.length % SAMPLE_BYTES !== 0) throw new Refusal("it is not a whole number of 16-bit samples");
    // Taken as samples, a file's tags would be served to players with them.
    if (/^(RIFF|OggS|fLaC|ID3|.{4}ftyp)/s.test(bytes.toString("latin1", 0, 8)))
      throw new Refusal("it is an audio file, and not bare samples");
    return this.keep(bytes, (path) => writeFile(path, bytes));
  }
}
