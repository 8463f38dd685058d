import { Container, Sprite, Texture } from "pixi.js";
import type { Video } from "../../../schemas/wire/messages.ts";

/** A moving background, one unit to a sixteenth of a pixel. */
export class VideoLayer extends Container {
  private playing: { key: string; element: HTMLVideoElement } | null = null;

  show(video: Video | undefined): void {
    const key = JSON.stringify(video);
    if (key === this.playing?.key) return;
    this.playing?.element.pause();
    this.playing = null;
    for (const child of this.removeChildren()) child.destroy(true);
    if (video === undefined) return;
    // Browsers start only a silent video unasked.
    const element = Object.assign(document.createElement("video"), {
      crossOrigin: "anonymous",
      muted: true,
      loop: true,
      src: video.src,
    });
    this.playing = { key, element };
    const { corner, width, height } = video;
    this.addChild(Object.assign(new Sprite(Texture.from(element)), { x: corner.x, y: corner.y, width, height }));
  }
}
