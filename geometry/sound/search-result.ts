// All that one search reached, packed, since a sound may fill the canvas and be kept for the whole game.
import type { Point } from "../basics/point.ts";
import type { Reached } from "../routes/lattice.ts";

const [X, Y, COST, PREVIOUS, WIDTH] = [0, 1, 2, 3, 4];
const NONE = -1;

/** Its steps are numbered from 0, cheapest first. */
export class SearchResult {
  length = 0;
  private numbers = new Int32Array(16 * WIDTH);

  add({ point, cost, previous }: Reached): void {
    const at = WIDTH * this.length++;
    if (at === this.numbers.length) {
      const larger = new Int32Array(2 * at);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    numbers[at + X] = point.x;
    numbers[at + Y] = point.y;
    numbers[at + COST] = cost;
    numbers[at + PREVIOUS] = previous?.order ?? NONE;
  }

  /** For after the last step, to give back the room for more. */
  trim(): void {
    this.numbers = this.numbers.slice(0, WIDTH * this.length);
  }

  get byteLength(): number {
    return this.numbers.byteLength;
  }

  x(step: number): number {
    return this.numbers[WIDTH * step + X]!;
  }

  y(step: number): number {
    return this.numbers[WIDTH * step + Y]!;
  }

  point(step: number): Point {
    return { x: this.x(step), y: this.y(step) };
  }

  cost(step: number): number {
    return this.numbers[WIDTH * step + COST]!;
  }

  /** Null for a start. */
  previous(step: number): number | null {
    const previous = this.numbers[WIDTH * step + PREVIOUS]!;
    return previous === NONE ? null : previous;
  }
}
