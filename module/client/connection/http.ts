// What goes to and from the authority over HTTP: pictures and audio.
import {
  AUDIO_PATH,
  CAPTION_HEADER,
  SAMPLE_BYTES,
  SAMPLE_MAX,
  SOUND_UPLOAD_PATH,
  type CaptionKey,
} from "../../../schemas/wire/audio.ts";
import type { Reason } from "../../../schemas/wire/messages.ts";
import {
  ART_PATH,
  CORNER_HEADER,
  SINCE_HEADER,
  UPLOAD_PATH,
  type UploadedPicture,
} from "../../../schemas/wire/pictures.ts";
import { ErrorWithReason } from "../../../schemas/wire/reasons.ts";
import { PREFIX } from "../../../schemas/wire/routes.ts";

/** A server's address, from that or from a link to its console or its module. */
export const siteOf = (url: string): string => url.replace(new RegExp(`(${PREFIX})?(/module\\.(json|zip))?/*$`), "");

/** Always under the prefix, since the rest of that site may be Foundry's, which must get no credential. */
export const addressOf = (url: string, ...parts: (string | number)[]): string =>
  [siteOf(url) + PREFIX, ...parts.map(encodeURIComponent)].join("/");

/** Rejects with the authority's reason if it refuses. */
async function upload<Answer>(address: string, credential: string, body: Blob): Promise<Answer> {
  const response = await fetch(address, { method: "POST", headers: { Authorization: `Bearer ${credential}` }, body });
  // This and any other page of HTML are a proxy's.
  if (response.status === 413) throw new Error("the proxy in front of Keyhole does not take a file so large");
  if (response.headers.get("Content-Type")?.includes("html"))
    throw new Error(`the proxy in front of Keyhole answered ${response.status}`);
  if (response.status === 422 || response.status === 429) throw new ErrorWithReason((await response.json()) as Reason);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}

export interface Fetched {
  readonly image: ImageBitmap;
  readonly x: number;
  readonly y: number;
}

/** With `since`, only what has changed since that version. */
export type FetchArt = (name: number, since?: number) => Promise<Fetched>;

export const artFetcher =
  (url: string, credential: string, player: string, stage: string): FetchArt =>
  async (name, since) => {
    const response = await fetch(addressOf(url, ART_PATH, player, stage, name), {
      headers: { Authorization: `Bearer ${credential}`, ...(since && { [SINCE_HEADER]: String(since) }) },
      cache: since ? "no-store" : "default",
    });
    if (!response.ok) throw new Error(response.statusText);
    const [x = 0, y = 0] = response.headers.get(CORNER_HEADER)!.split(",").map(Number);
    return { image: await createImageBitmap(await response.blob()), x, y };
  };

export const uploadPicture = (url: string, credential: string, body: Blob): Promise<UploadedPicture> =>
  upload(addressOf(url, UPLOAD_PATH), credential, body);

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
