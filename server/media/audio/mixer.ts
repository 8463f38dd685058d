// Makes the audio that a clip stands for.
import { LRUCache } from "lru-cache";
import type { Clip } from "../../game/knowledge/player.ts";
import { FairQueue } from "../../node/network/fair-queue.ts";
import { digestOf } from "../digest.ts";
import { muffle, type Samples } from "./muffling.ts";
import type { SoundFiles } from "./sound-files.ts";
import { synthesise } from "./synthesis.ts";

const MIB = 2 ** 20;

export interface Take {
  readonly wav: Buffer;
  /** Of `wav`. The source's would let a player look the file up. */
  readonly digest: string;
}

/** A world's files, and which of them a sound's address stands for. */
export interface Library {
  readonly world: string;
  readonly files: SoundFiles;
  readonly digestAt: (src: string) => string | undefined;
}

/** Its cache is keyed by all that decides a result, so players who hear the same share the work. */
export class Mixer {
  private readonly queue = new FairQueue(2, 4);
  private readonly takes = new LRUCache<string, Take, () => Promise<Take>>({
    maxSize: 64 * MIB,
    sizeCalculation: ({ wav }) => wav.length + 1024,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => context(),
  });

  /** Null for a file that has not been uploaded yet. */
  async take({ world, files, digestAt }: Library, clip: Clip): Promise<Take | null> {
    const { recording, level } = clip;
    if ("cue" in recording) return this.cached(world, recording.cue, async () => synthesise(recording.cue), level, 1);
    const digest = clip.digest ?? digestAt(recording.src);
    if (digest === undefined || !files.has(digest)) return null;
    return this.cached(world, digest, () => files.read(digest), level, recording.volume);
  }

  private cached(
    world: string,
    source: string,
    read: () => Promise<Samples>,
    level: number,
    volume: number,
  ): Promise<Take> {
    const make = async (): Promise<Take> => {
      const wav = await muffle(await read(), level, volume);
      return { wav, digest: await digestOf(wav) };
    };
    return this.takes.forceFetch([world, source, level, volume].join(), { context: () => this.queue.run(world, make) });
  }
}
