import { Container, Graphics, LINE_CAP, Sprite, Texture } from "pixi.js";
import { cross, distance, minus } from "../../../geometry/basics/point.ts";
import type { KnownDoor, Light } from "../../../schemas/wire/messages.ts";
import { doorUnder, offsetOf } from "../view/direction-words.ts";
import type { Disclosed } from "../view/disclosed.ts";
import { PALETTE } from "./palette.ts";

const SIDE = 128;

/** From level 1 up. A radius is in fog cells. */
const STRENGTHS = [
  { radius: 7, alpha: 0.35 },
  { radius: 10, alpha: 0.55 },
  { radius: 14, alpha: 0.75 },
  { radius: 19, alpha: 0.95 },
] as const;

export interface Glow extends Light {
  /** The door that it lies along, with its ends so ordered that the viewer is to the right of `a` to `b`. */
  readonly door?: KnownDoor;
}

export const glowsOf = (disclosed: Disclosed): Glow[] =>
  disclosed.lists.Glows.map((glow) => {
    const door = doorUnder(disclosed, glow.at);
    if (door === undefined) return glow;
    const isReversed = cross(minus(door.b, door.a), offsetOf(disclosed, glow.at)) > 0;
    return { ...glow, door: isReversed ? { ...door, a: door.b, b: door.a } : door };
  });

/** White, and fading outward from the middle of the top edge or of the whole. */
function halo(shape: "half" | "whole"): Texture {
  const radius = SIDE / 2;
  const [height, y] = shape === "half" ? [radius, 0] : [SIDE, radius];
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height });
  const context = canvas.getContext("2d")!;
  const gradient = (context.fillStyle = context.createRadialGradient(radius, y, 0, radius, y, radius));
  for (let stop = 0; stop <= 8; stop++) gradient.addColorStop(stop / 8, `rgb(255 255 255 / ${(1 - stop / 8) ** 1.6})`);
  context.fillRect(0, 0, SIDE, height);
  return Texture.from(canvas);
}

/** Light from lamps that are out of sight, where it comes through. One unit to a fog cell. */
export class GlowLayer extends Container {
  private readonly halos = { half: halo("half"), whole: halo("whole") };
  private drawn = "";

  show(glows: readonly Glow[], cellSize: number): void {
    const wanted = JSON.stringify([glows, cellSize]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    for (const child of this.removeChildren()) child.destroy();
    for (const glow of glows) this.add(glow, cellSize);
  }

  override destroy(): void {
    super.destroy({ children: true });
    for (const texture of Object.values(this.halos)) texture.destroy(true);
  }

  private add({ at, level, door }: Glow, cellSize: number): void {
    const { radius, alpha } = STRENGTHS[level - 1]!;
    const spill = this.addChild(new Sprite(door ? this.halos.half : this.halos.whole));
    Object.assign(spill, { tint: PALETTE.glow, alpha, width: 2 * radius, height: 2 * radius });
    spill.position.set(at.x / cellSize, at.y / cellSize);
    spill.anchor.set(0.5, door ? 0 : 0.5);
    if (door === undefined) return;

    const { a, b, state } = door;
    const [width, rotation] = [distance(a, b) / cellSize + radius, Math.atan2(b.y - a.y, b.x - a.x)];
    Object.assign(spill, { width, height: radius, rotation });
    if (state === "open") return;
    this.addChild(new Graphics())
      .lineStyle({ width: 0.5 + 0.2 * level, color: PALETTE.lightGap, alpha, cap: LINE_CAP.ROUND })
      .moveTo(a.x / cellSize, a.y / cellSize)
      .lineTo(b.x / cellSize, b.y / cellSize);
  }
}
