import type { Box, Point } from "../../../geometry/basics/point.ts";

interface Size {
  readonly width: number;
  readonly height: number;
}

/** A grid square's side on screen, in pixels: the least at which a scene opens, and the most that a zoom gives. */
const [SQUARE_MIN, SQUARE_MAX] = [24, 480];

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Where both halves look. The two share one, so that they can be compared at a glance. */
export class Camera extends EventTarget {
  centre: Point = { x: 0, y: 0 };
  /** Screen pixels to a canvas unit. */
  scale = 1;
  private bounds: Box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  private scales = { least: 1, most: 1 };

  /** Shows all of the bounds, or the part round the focus if a square would be too small to play on. */
  open(bounds: Box, square: number, focus: Point | undefined, size: Size): void {
    const { minX, minY, maxX, maxY } = (this.bounds = bounds);
    const whole = Math.min(size.width / (maxX - minX), size.height / (maxY - minY));
    const scale = Math.max(whole, SQUARE_MIN / square);
    this.scales = { least: whole / 2, most: Math.max(scale, SQUARE_MAX / square) };
    this.move({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 }, scale);
    if (focus) this.keepInView(focus, size, 0.5);
  }

  /** Pans no more than it must to show a point, and a share of the view on each side of it as far as the bounds go. */
  keepInView({ x, y }: Point, { width, height }: Size, share = 0.25): void {
    const { bounds, centre, scale } = this;
    const along = (middle: number, at: number, extent: number, min: number, max: number): number => {
      const [from, to] = [clamp(min, at - share * extent, at), clamp(max, at, at + share * extent)];
      return clamp(middle, to - extent / 2, from + extent / 2);
    };
    this.move(
      {
        x: along(centre.x, x, width / scale, bounds.minX, bounds.maxX),
        y: along(centre.y, y, height / scale, bounds.minY, bounds.maxY),
      },
      scale,
    );
  }

  pan(dx: number, dy: number): void {
    this.move({ x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scale }, this.scale);
  }

  /** Keeps a point of the canvas where it is on screen. */
  zoom(factor: number, { x, y }: Point): void {
    const scale = clamp(this.scale * factor, this.scales.least, this.scales.most);
    const kept = this.scale / scale;
    this.move({ x: x + (this.centre.x - x) * kept, y: y + (this.centre.y - y) * kept }, scale);
  }

  private move(centre: Point, scale: number): void {
    this.centre = centre;
    this.scale = scale;
    this.dispatchEvent(new Event("change"));
  }
}
