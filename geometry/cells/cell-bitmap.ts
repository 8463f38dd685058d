import { bitsOf, columnOf, keyOf, lowestBit, rowOf, scratch } from "./cell-keys.ts";
import { CellSet } from "./cell-set.ts";

/** A tile is 256 columns by 32 rows, a bit for each cell: a view then lies in a few runs of memory. */
const TILE_WORDS = 256;
const NO_TILES: readonly number[] = [];

const placeInTile = (column: number, row: number): number => ((row & 31) << 3) + ((column >> 5) & 7);

const wordIn = (words: Int32Array, band: readonly number[], column: number, row: number): number =>
  column >>> 8 < band.length ? words[band[column >> 8]! + placeInTile(column, row)]! : 0;

/**
 * Cells of a canvas that pile up over a game, such as all that is explored. Unlike a `CellSet` it changes in place, so
 * each operation costs what the cells that it is given do, however large it has grown.
 */
export class CellBitmap {
  /** The first tile stays empty, and stands for all that have not been made. */
  private words = new Int32Array(2 * TILE_WORDS);
  private used = TILE_WORDS;
  /** Where each tile begins, by its row and column. */
  private readonly bands: number[][] = [];
  private whole: CellSet | undefined = CellSet.EMPTY;

  constructor(cells = CellSet.EMPTY) {
    this.add(cells);
  }

  /** As they are now. This does cost their whole size, once after each change. */
  get cells(): CellSet {
    const widthOf = (row: number): number[] => [0, 256 * this.bands[row >> 5]!.length];
    return (this.whole ??= this.held(CellSet.build(0, 32 * this.bands.length, widthOf)));
  }

  get isEmpty(): boolean {
    for (let at = TILE_WORDS; at < this.used; at++) if (this.words[at] !== 0) return false;
    return true;
  }

  private bandOf(row: number): readonly number[] {
    return row >= 0 && row >> 5 < this.bands.length ? this.bands[row >> 5]! : NO_TILES;
  }

  /** The bits of the 32 columns that `column` is among, the first in the lowest. */
  wordAt(column: number, row: number): number {
    return wordIn(this.words, this.bandOf(row), column, row);
  }

  has(column: number, row: number): boolean {
    return ((this.wordAt(column, row) >> (column & 31)) & 1) === 1;
  }

  /** `flip` is 0 for the cells that it has, and -1 for the others. */
  private select({ keys }: CellSet, flip: number): CellSet {
    const { words } = this;
    let length = 0;
    for (let at = 0; at < keys.length; at += 2) {
      const row = rowOf(keys[at]!);
      const from = columnOf(keys[at]!);
      const to = columnOf(keys[at + 1]!);
      const band = this.bandOf(row);
      let carry = 0;
      for (let start = from & ~31; start < to; start += 32) {
        const bits = (wordIn(words, band, start, row) ^ flip) & bitsOf(start, from, to);
        for (let turns = bits ^ ((bits << 1) | carry); turns !== 0; turns &= (turns - 1) | 0)
          scratch[length++] = keyOf(start + lowestBit(turns), row);
        carry = bits >>> 31;
      }
      if (carry !== 0) scratch[length++] = keys[at + 1]!;
    }
    return CellSet.ofScratch(length);
  }

  held(among: CellSet): CellSet {
    return this.select(among, 0);
  }

  missing(among: CellSet): CellSet {
    return this.select(among, -1);
  }

  private makeTile(column: number, row: number): number {
    while (this.bands.length <= row >> 5) this.bands.push([]);
    const band = this.bands[row >> 5]!;
    while (band.length <= column >> 8) band.push(0);
    if (this.used === this.words.length) {
      const words = new Int32Array(2 * this.used);
      words.set(this.words);
      this.words = words;
    }
    this.used += TILE_WORDS;
    return (band[column >> 8] = this.used - TILE_WORDS);
  }

  /** Puts a row's span in, or takes it out. What lies above or left of the canvas is left out. */
  paint(row: number, from: number, to: number, isIn: boolean): void {
    this.whole = undefined;
    for (let start = from > 0 ? from & ~31 : 0; start < to && row >= 0; start += 32) {
      const band = this.bandOf(row);
      const tile = (start >> 8 < band.length && band[start >> 8]!) || (isIn ? this.makeTile(start, row) : 0);
      const at = tile + placeInTile(start, row);
      this.words[at] = isIn ? this.words[at]! | bitsOf(start, from, to) : this.words[at]! & ~bitsOf(start, from, to);
    }
  }

  add({ keys }: CellSet): void {
    for (let at = 0; at < keys.length; at += 2)
      this.paint(rowOf(keys[at]!), columnOf(keys[at]!), columnOf(keys[at + 1]!), true);
  }

  remove(cells: CellSet): void {
    cells.forEachSpan((row, from, to) => this.paint(row, from, to, false));
  }
}
