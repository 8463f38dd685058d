// One floor's picture.
import { FURNITURE } from "./drawing/furniture.ts";
import { SURFACES } from "./drawing/surfaces.ts";
import { disc, edge, group, rect, seeded, stroke, svg, times } from "./drawing/svg.ts";
import { GRID, HEIGHT, WIDTH, type Floor, type Line, type Opening } from "./plan.ts";

const SEED = 1923;
const THICKNESS = 0.3;

const fading = (id: string, colour: string, opacity: number): string =>
  `<radialGradient id="${id}"><stop stop-color="${colour}" stop-opacity="${opacity}"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/></radialGradient>`;

const sill = (length: number, fill: string): string => rect(0, -THICKNESS / 2 - 0.02, length, THICKNESS + 0.04, fill);
const doorway = (length: number): string => sill(length, "#5d4026") + stroke(`M0 0h${length}`, "#0005", 0.2);

/** Each is drawn over the wall, along the x axis from the origin. A door's leaf moves, so it is not in the picture. */
const OPENINGS: Record<Opening["kind"], (length: number) => string> = {
  secret: () => "",
  door: doorway,
  locked: doorway,
  window: (length) =>
    sill(length, "#d8d0bd") +
    times(length * 2, (pane) => rect(pane / 2 + 0.03, -0.08, 0.44, 0.16, "#8fc2dd", edge("#34444f", 0.02))),
  curtain: (length) => {
    const folds = `M0 0q.0625 .2 .125 0${times(length * 8 - 1, () => "t.125 0")}`;
    return sill(length, "#3d1119") + stroke(folds, "#8f2335", 0.13) + stroke(folds, "#d0596a", 0.03);
  },
  bars: (length) =>
    sill(length, "#5c584f") +
    stroke(`M0 0h${length}`, "#1b1b1d", 0.04) +
    times(length * 5, (bar) => disc(0.1 + bar / 5, 0, 0.05, "#1b1b1d")),
};

function wallsOf(walls: readonly Line[]): string {
  const path = walls.map(([x0, y0, x1, y1]) => `M${x0} ${y0}L${x1} ${y1}`).join("");
  const squared = 'stroke-linecap="square"';
  return (
    times(5, (step) => stroke(path, "#0000001c", THICKNESS + 0.12 * (step + 1), 'stroke-linecap="round"')) +
    stroke(path, "#1a1613", THICKNESS + 0.04, squared) +
    stroke(path, "#b5a98f", THICKNESS - 0.02, squared) +
    stroke(path, "#6e6455", THICKNESS - 0.14, squared)
  );
}

export function mapOf({ surfaces, furniture, walls, openings }: Floor): string {
  const chance = seeded(SEED);
  const parts = [
    fading("stain", "#140d05", 0.22),
    fading("flame", "#ffd98a", 0.8),
    rect(0, 0, WIDTH, HEIGHT, "#0d0e11"),
    // An inner picture cuts off what overhangs it.
    ...surfaces.map(
      ([surface, x, y, width, height]) =>
        `<svg x="${x}" y="${y}" width="${width}" height="${height}">${SURFACES[surface](width, height, chance)}</svg>`,
    ),
    ...furniture.map(([piece, x, y, width, height]) =>
      group(`translate(${x} ${y})`, FURNITURE[piece](width, height, chance)),
    ),
    wallsOf(walls),
    ...openings.flatMap(({ kind, line: [x0, y0, x1, y1] }) => {
      const drawn = OPENINGS[kind](x1 - x0 + y1 - y0);
      return drawn && group(`translate(${x0} ${y0}) rotate(${x0 === x1 ? 90 : 0})`, drawn);
    }),
  ];
  return svg(WIDTH, HEIGHT, GRID, parts.join(""));
}
