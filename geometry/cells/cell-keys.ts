// Sets of grid cells, as one ascending list of keys: the places where a row's span begins or ends. Each operation is
// then a single merge of two flat lists, with nothing to allocate for a row.

/** Columns and rows lie within this of 0, so that a key is a 32-bit integer. */
export const CELLS_MAX = 32_000;
export const STRIDE = 2 ** 16;
const MIDDLE = STRIDE / 2;

export const keyOf = (column: number, row: number): number => (row << 16) + column + MIDDLE;
export const rowOf = (key: number): number => key >> 16;
export const columnOf = (key: number): number => (key & (STRIDE - 1)) - MIDDLE;
/** Below every key of a row, and above every key of those before it. */
export const startOf = (row: number): number => clamped(row) << 16;
export const clamped = (index: number): number => Math.max(-CELLS_MAX, Math.min(index, CELLS_MAX)) | 0;

/** Of the word that begins at the column `start`, the bits of a span that reaches into it. */
export const bitsOf = (start: number, from: number, to: number): number =>
  (from <= start ? -1 : from - start < 32 ? -1 << (from - start) : 0) & (to - start < 32 ? ~(-1 << (to - start)) : -1);

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** How many keys are at or before one. */
export function countUpTo(keys: readonly number[], key: number): number {
  let low = 0;
  for (let high = keys.length; low < high;) {
    const middle = (low + high) >> 1;
    if (keys[middle]! <= key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where the first span that ends after a key begins. */
export const spanAfter = (keys: readonly number[], key: number): number => countUpTo(keys, key) & ~1;

/** Each result is made here and then copied out at its size. */
export const scratch: number[] = [0];

export function isInScratch(keys: readonly number[], length: number): boolean {
  if (keys.length !== length) return false;
  for (let at = 0; at < length; at++) if (keys[at] !== scratch[at]) return false;
  return true;
}

/** It stops once it has `most` keys. */
export function intersect(one: readonly number[], other: readonly number[], most: number): number {
  let length = 0;
  let i = spanAfter(one, other[0]!);
  let j = spanAfter(other, one[0]!);
  while (i < one.length && j < other.length && length < most) {
    const myEnd = one[i + 1]!;
    const theirEnd = other[j + 1]!;
    const from = one[i]! > other[j]! ? one[i]! : other[j]!;
    const to = myEnd < theirEnd ? myEnd : theirEnd;
    if (from < to) {
      scratch[length++] = from;
      scratch[length++] = to;
    }
    if (myEnd <= theirEnd) i += 2;
    if (theirEnd <= myEnd) j += 2;
  }
  return length;
}

/** `shift` is added to each of the other's keys. */
export function subtract(one: readonly number[], other: readonly number[], shift: number): number {
  let length = 0;
  for (let i = 0, j = spanAfter(other, one[0]! - shift); i < one.length; i += 2) {
    let from = one[i]!;
    const to = one[i + 1]!;
    while (j < other.length && other[j + 1]! + shift <= from) j += 2;
    for (let k = j; k < other.length && other[k]! + shift < to; k += 2) {
      if (other[k]! + shift > from) {
        scratch[length++] = from;
        scratch[length++] = other[k]! + shift;
      }
      from = other[k + 1]! + shift;
    }
    if (from < to) {
      scratch[length++] = from;
      scratch[length++] = to;
    }
  }
  return length;
}

export function unite(one: readonly number[], other: readonly number[]): number {
  let length = 0;
  for (let i = 0, j = 0; i < one.length || j < other.length;) {
    const isMine = j >= other.length || (i < one.length && one[i]! < other[j]!);
    const from = isMine ? one[i++]! : other[j++]!;
    const to = isMine ? one[i++]! : other[j++]!;
    if (length === 0 || from > scratch[length - 1]!) {
      scratch[length++] = from;
      scratch[length++] = to;
    } else if (to > scratch[length - 1]!) {
      scratch[length - 1] = to;
    }
  }
  return length;
}
