// What floors are made of. Each fills a box whose corner is the origin.
import { disc, edge, hsl, rect, stroke, times, type Chance } from "./svg.ts";

export type Draw = (width: number, height: number, chance: Chance) => string;

const BOARD = 0.25;

const crack = (x: number, y: number, chance: Chance): string =>
  stroke(`M${x} ${y}${times(4, () => `l${chance(0, 0.14)} ${chance(-0.1, 0.12)}`)}`, "#0007", 0.014);

const stains: Draw = (width, height, chance) =>
  times(width * height * 0.7, () => disc(chance(0, width), chance(0, height), chance(0.2, 0.9), "url(#stain)"));

/** Rows of pieces of uneven length, whose joints do not line up. */
function courses(
  [width, height]: [number, number],
  depth: number,
  lengthOf: () => number,
  draw: (x: number, y: number, length: number) => string,
): string {
  return times(height / depth, (row) => {
    let drawn = "";
    for (let x = -lengthOf() / 2, length = lengthOf(); x < width; x += length, length = lengthOf())
      drawn += draw(x, row * depth, length);
    return drawn;
  });
}

const boards: Draw = (width, height, chance) =>
  courses(
    [width, height],
    BOARD,
    () => chance(1.4, 3),
    (x, y, length) =>
      rect(x, y, length, BOARD, hsl(chance(25, 31), chance(34, 42), chance(37, 46)), edge("#2a190d", 0.016)) +
      times(3, () => {
        const run = `q${length / 4} ${chance(-0.04, 0.04)} ${length * chance(0.3, 0.6)} 0`;
        return stroke(`M${x + chance(0, 0.4) * length} ${y + chance(0.04, 0.21)}${run}`, "#2a190d38", 0.012);
      }) +
      times(2, (nail) => disc(x + 0.06, y + 0.07 + 0.11 * nail, 0.013, "#21150c")),
  ) + stains(width, height, chance);

const flagstones: Draw = (width, height, chance) =>
  rect(0, 0, width, height, "#35322d") +
  courses(
    [width, height],
    0.625,
    () => chance(0.5, 1.1),
    (x, y, length) =>
      rect(x + 0.02, y + 0.02, length - 0.04, 0.585, hsl(chance(30, 50), chance(4, 11), chance(43, 55)), 'rx=".06"') +
      stroke(`M${x + 0.05} ${y + 0.55}v-.5h${length - 0.12}`, "#ffffff22", 0.025) +
      (chance(0, 1) < 0.25 ? crack(x + 0.03, y + chance(0.2, 0.4), chance) : ""),
  ) +
  stains(width, height, chance);

const tiles: Draw = (width, height, chance) =>
  times(2 * height, (row) =>
    times(2 * width, (column) => {
      const fill = (row + column) % 2 ? hsl(42, 22, chance(63, 71)) : hsl(190, 9, chance(30, 36));
      const tile = rect(column / 2, row / 2, 0.5, 0.5, fill, edge("#2b2925", 0.014));
      return tile + (chance(0, 1) < 0.1 ? crack(column / 2, row / 2 + 0.2, chance) : "");
    }),
  ) + stains(width, height, chance);

const grass: Draw = (width, height, chance) =>
  rect(0, 0, width, height, "#3d5039") +
  stains(width, height / 2, chance) +
  times(6, (shade) => {
    const blade = (): string =>
      `M${chance(0, width)} ${chance(0, height)}l${chance(-0.06, 0.06)} ${-chance(0.07, 0.17)}`;
    return stroke(times(width * height * 5, blade), hsl(80 + 9 * shade, 22, 20 + 4 * shade), 0.022);
  });

export const SURFACES = { boards, flagstones, tiles, grass };
export type Surface = keyof typeof SURFACES;
