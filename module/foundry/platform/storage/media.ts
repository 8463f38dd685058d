// Pictures and sounds as this browser can read them from Foundry, or from wherever a scene says that they are.
import { isVideo } from "../../../../schemas/wire/pictures.ts";
import { samplesOf } from "../../../client/sound/decoding.ts";
import { t } from "../../basics/text.ts";

async function request(src: string, method: "HEAD" | "GET"): Promise<Response> {
  const response = await fetch(src, { method, cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error(t(response?.status === 404 ? "pictureMissing" : "pictureUnreadable"));
  return response;
}

/** Changes when the file does. Some hosts answer only a plain request, and then it never changes. */
export const stampOf = (src: string): Promise<string> =>
  request(src, "HEAD").then(
    ({ headers }) => ["Last-Modified", "Content-Length"].map((name) => headers.get(name)).join(" "),
    () => "",
  );

/** From the middle, since many a video fades in from black. */
function stillOf(src: string): Promise<Blob> {
  const video = Object.assign(document.createElement("video"), {
    crossOrigin: "anonymous",
    muted: true,
    preload: "auto",
  });
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(t("pictureUnreadable")));
    video.onerror = fail;
    video.onloadeddata = () => (video.currentTime = Number.isFinite(video.duration) ? video.duration / 2 : 0);
    video.onseeked = () => {
      const still = Object.assign(document.createElement("canvas"), {
        width: video.videoWidth,
        height: video.videoHeight,
      });
      still.getContext("2d")!.drawImage(video, 0, 0);
      still.toBlob((blob) => (blob ? resolve(blob) : fail()));
    };
    video.src = src;
  });
}

export const readPicture = async (src: string): Promise<Blob> =>
  isVideo(src) ? stillOf(src) : (await request(src, "GET")).blob();

export async function readSound(src: string): Promise<Float32Array> {
  const file = await (await request(src, "GET")).blob();
  return samplesOf(file).catch(() => {
    throw new Error(t("soundUndecodable"));
  });
}
