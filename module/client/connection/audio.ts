// Audio to and from the authority, over HTTP.
import {
  AUDIO_PATH,
  CAPTION_HEADER,
  SAMPLE_BYTES,
  SAMPLE_MAX,
  SOUND_UPLOAD_PATH,
  type CaptionKey,
} from "../../../schemas/wire/audio.ts";
import { addressOf, upload } from "./http.ts";

interface FetchedClip {
  /** Known before the audio has all come. */
  readonly caption: CaptionKey;
  /** Null if the authority does not have it yet, or it could not be fetched. */
  readonly wav: Promise<ArrayBuffer | null>;
}

/** Never rejects: a sound whose audio cannot be had was still heard. */
export type FetchClip = (name: number) => Promise<FetchedClip>;

export const clipFetcher =
  (url: string, credential: string, player: string, stage: string): FetchClip =>
  async (name) => {
    const response = await fetch(addressOf(url, AUDIO_PATH, player, stage, name), {
      headers: { Authorization: `Bearer ${credential}` },
    }).catch(() => null);
    return {
      caption: (response?.headers.get(CAPTION_HEADER) ?? "something") as CaptionKey,
      wav: response?.status === 200 ? response.arrayBuffer().catch(() => null) : Promise.resolve(null),
    };
  };

/** The samples are from -1 to 1. */
export function uploadSound(url: string, credential: string, samples: Float32Array): Promise<{ digest: string }> {
  const bytes = new DataView(new ArrayBuffer(samples.length * SAMPLE_BYTES));
  samples.forEach((sample, index) =>
    bytes.setInt16(index * SAMPLE_BYTES, Math.round(Math.max(-1, Math.min(1, sample)) * SAMPLE_MAX), true),
  );
  return upload(addressOf(url, SOUND_UPLOAD_PATH), credential, new Blob([bytes]));
}
