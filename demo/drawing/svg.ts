// Shapes as SVG text, and the chance that varies them.

/** A number between the two. */
export type Chance = (least: number, most: number) => number;

/** Lehmer's generator, so that every build draws the same house. */
export function seeded(seed: number): Chance {
  return (least, most) => least + ((most - least) * (seed = (seed * 48_271) % 2_147_483_647)) / 2_147_483_647;
}

export const times = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: Math.ceil(count) }, (_, index) => draw(index)).join("");

export const hsl = (hue: number, saturation: number, lightness: number): string =>
  `hsl(${Math.round(hue)},${Math.round(saturation)}%,${Math.round(lightness)}%)`;

export const edge = (colour: string, width: number): string => `stroke="${colour}" stroke-width="${width}"`;

export const rect = (x: number, y: number, width: number, height: number, fill: string, more = ""): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" ${more}/>`;

export const disc = (x: number, y: number, radius: number, fill: string, more = ""): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" ${more}/>`;

export const stroke = (path: string, colour: string, width: number, more = ""): string =>
  `<path d="${path}" fill="none" ${edge(colour, width)} ${more}/>`;

export const group = (transform: string, content: string): string => `<g transform="${transform}">${content}</g>`;

export const svg = (width: number, height: number, scale: number, content: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width * scale}" height="${height * scale}" viewBox="0 0 ${width} ${height}">${content}</svg>`;
