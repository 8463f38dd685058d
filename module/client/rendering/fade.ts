import { cellState, CHUNK_BYTES, CHUNK_CELLS } from "../../../schemas/wire/fog.ts";

export const FADE_MS = 200;

/** From 0 to 1, quickly at first, so that easing adds little to the wait. */
export const fadedAfter = (ms: number): number => 1 - (1 - Math.min(ms / FADE_MS, 1)) ** 2;

/** Each of four bytes by itself, two at a time. `weight` is out of 256. */
function mix(from: number, to: number, weight: number): number {
  const pair = (shift: number): number =>
    ((((from >>> shift) & 0xff00ff) * (256 - weight) + ((to >>> shift) & 0xff00ff) * weight) >>> 8) & 0xff00ff;
  return pair(0) | (pair(8) << 8);
}

/** The cells that changed at one time, with the pixels that they then had. */
interface Change {
  readonly since: number;
  readonly from: Map<number, number>;
}

/** A pixel for each cell of a fog chunk. A frame costs only as much as there are cells on their way to a new colour. */
export class FadingCells {
  readonly pixels = new Uint32Array(CHUNK_CELLS);
  private cells: Uint8Array = new Uint8Array(CHUNK_BYTES);
  private colours: readonly number[] = [];
  private changes: Change[] = [];

  get isFading(): boolean {
    return this.changes.length > 0;
  }

  /** At once. `colours` has a pixel for each state. */
  paint(cells: Uint8Array, colours: readonly number[]): void {
    [this.cells, this.colours, this.changes] = [cells, colours, []];
    for (let index = 0; index < CHUNK_CELLS; index++) this.pixels[index] = colours[cellState(cells, index)]!;
  }

  fadeTo(cells: Uint8Array, now: number): void {
    const { cells: before, colours } = this;
    const from = new Map<number, number>();
    for (let byte = 0; byte < CHUNK_BYTES; byte++) {
      if (before[byte] === cells[byte]) continue;
      for (let index = byte * 4; index < byte * 4 + 4; index++) {
        if (colours[cellState(before, index)] === colours[cellState(cells, index)]) continue;
        for (const change of this.changes) change.from.delete(index);
        from.set(index, this.pixels[index]!);
      }
    }
    this.cells = cells;
    if (from.size > 0) this.changes.push({ since: now, from });
  }

  /** Whether any pixel may have changed. */
  advanceTo(now: number): boolean {
    if (!this.isFading) return false;
    const { pixels, cells, colours } = this;
    for (const { since, from } of this.changes) {
      const weight = Math.round(256 * fadedAfter(now - since));
      from.forEach((pixel, index) => (pixels[index] = mix(pixel, colours[cellState(cells, index)]!, weight)));
    }
    this.changes = this.changes.filter(({ since }) => now - since < FADE_MS);
    return true;
  }
}
