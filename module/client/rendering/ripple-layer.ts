import { Graphics } from "pixi.js";
import type { Sound } from "../../../schemas/wire/messages.ts";
import { PALETTE } from "./palette.ts";

const LIFETIME_MS = 5000;
const PULSE_MS = 1400;

/** Rings that spread from where a sound was heard, one for each level, and stay while it is steady. One unit to a fog cell. */
export class RippleLayer extends Graphics {
  private ripples: { sound: Sound; since: number }[] = [];
  /** The steady sounds, when they are all that is drawn. */
  private atRest: readonly Sound[] | null = null;

  get isMoving(): boolean {
    return this.ripples.length > 0;
  }

  add(sound: Sound, now: number): void {
    if (sound.level > 0) this.ripples.push({ sound, since: now });
  }

  forget(): void {
    [this.ripples, this.atRest] = [[], null];
  }

  show(steady: readonly Sound[], cellSize: number, now: number): void {
    if (!this.isMoving && steady === this.atRest) return;
    this.clear();
    this.ripples = this.ripples.filter(({ since }) => now - since < LIFETIME_MS);
    this.atRest = this.isMoving ? null : steady;
    for (const { at, level } of steady) {
      const [x, y] = [at.x / cellSize, at.y / cellSize];
      for (let ring = 0; ring < level; ring++)
        this.lineStyle(0.4, PALETTE.sound, 0.6 - 0.1 * ring).drawCircle(x, y, 4 + 1.5 * ring);
    }
    for (const { sound, since } of this.ripples) {
      const [x, y] = [sound.at.x / cellSize, sound.at.y / cellSize];
      const fade = Math.min(1, (3 * (LIFETIME_MS - (now - since))) / LIFETIME_MS);
      for (let ring = 0; ring < sound.level; ring++) {
        const progress = ((now - since) / PULSE_MS + ring / sound.level) % 1;
        const radius = 3 + progress * (8 + 5 * sound.level);
        this.lineStyle(0.9, PALETTE.sound, fade * (1 - progress)).drawCircle(x, y, radius);
      }
      this.lineStyle(0).beginFill(PALETTE.sound, fade).drawCircle(x, y, 1.8).endFill();
    }
  }
}
