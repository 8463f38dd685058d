// Pictures to and from the authority, over HTTP.
import {
  ART_PATH,
  CORNER_HEADER,
  SINCE_HEADER,
  UPLOAD_PATH,
  type UploadedPicture,
} from "../../../schemas/wire/pictures.ts";
import { addressOf, upload } from "./http.ts";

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
