interface Layer {
  readonly order: readonly (number | string)[];
}

/** From the bottom up. */
export function inPaintingOrder({ order: one }: Layer, { order: other }: Layer): number {
  const index = one.findIndex((value, at) => value !== other[at]);
  if (index < 0) return 0;
  return one[index]! < other[index]! ? -1 : 1;
}
