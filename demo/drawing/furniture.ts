// Things seen from above. Each fills a box whose corner is the origin.
import type { Draw } from "./surfaces.ts";
import { disc, edge, group, hsl, rect, stroke, times } from "./svg.ts";

const OUTLINE = edge("#1d120a", 0.025);
const [OAK, WALNUT, LINEN, BRASS, IRON] = ["#8a5c33", "#553220", "#e4dac2", "#d2ac5c", "#2c2b2c"];

const block = (width: number, height: number, fill: string, corner = 0.04): string =>
  rect(0.03, 0.05, width + 0.03, height + 0.03, "#0006", `rx="${corner + 0.03}"`) +
  rect(0, 0, width, height, fill, `rx="${corner}" ${OUTLINE}`);

const inset = (width: number, height: number, by: number, fill: string, more = ""): string =>
  rect(by, by, width - 2 * by, height - 2 * by, fill, more);

const round = (width: number, fill: string): string => block(width, width, fill, width / 2);

const lozenge = (x: number, y: number, radius: number, fill: string): string =>
  `<path d="M${x - radius} ${y}l${radius} ${-radius} ${radius} ${radius} ${-radius} ${radius}z" fill="${fill}"/>`;

const rug =
  (hue: number): Draw =>
  (width, height) => {
    const [field, border] = [hsl(hue, 44, 33), hsl(hue, 42, 20)];
    const [columns, rows] = [Math.round(width - 0.6), Math.round(height - 0.6)];
    const medallion = (x: number, y: number): string =>
      [BRASS, border, LINEN, field].map((fill, ring) => lozenge(x, y, [0.36, 0.32, 0.15, 0.1][ring]!, fill)).join("");
    return (
      stroke(`M0 0h${width}M0 ${height}h${width}`, LINEN, 0.16, 'stroke-dasharray=".02 .03"') +
      rect(0, 0, width, height, border) +
      inset(width, height, 0.05, "none", edge(BRASS, 0.018)) +
      inset(width, height, 0.16, "none", `${edge(BRASS, 0.07)} stroke-dasharray=".07 .08"`) +
      inset(width, height, 0.27, field, edge(BRASS, 0.018)) +
      times(rows, (row) =>
        times(columns, (column) =>
          medallion(0.3 + ((column + 0.5) * (width - 0.6)) / columns, 0.3 + ((row + 0.5) * (height - 0.6)) / rows),
        ),
      )
    );
  };

/** The treads go from one lightness at the near end to another at the far one. */
const flight =
  (hue: number, saturation: number, near: number, far: number): Draw =>
  (width, height) =>
    times(height * 3, (tread) => {
      const lightness = far + ((near - far) * tread) / (height * 3);
      return (
        rect(0, tread / 3, width, 1 / 3, hsl(hue, saturation, lightness)) +
        rect(0, tread / 3, width, 0.08, "#0007") +
        rect(0, tread / 3 + 0.3, width, 0.03, "#fff3")
      );
    }) +
    group("translate(-.05)", block(0.12, height, WALNUT)) +
    disc(0.01, height, 0.12, OAK, OUTLINE);

export const FURNITURE = {
  redRug: rug(355),
  blueRug: rug(212),
  greenRug: rug(158),
  stairs: flight(27, 40, 30, 56),
  steps: flight(40, 6, 50, 9),
  table: (width, height) => block(width, height, WALNUT) + inset(width, height, 0.08, "#6b4228", edge("#0004", 0.015)),
  roundTable: (width) => round(width, WALNUT) + disc(width / 2, width / 2, width / 4, LINEN),
  chair: (width, height, chance) =>
    group(
      `rotate(${chance(-22, 22)} ${width / 2} ${height / 2})`,
      block(width, height, OAK, 0.1) +
        inset(width, height, 0.08, "#7c2d2d", 'rx=".08"') +
        rect(0, height - 0.12, width, 0.13, WALNUT, `rx=".05" ${OUTLINE}`),
    ),
  sofa: (width, height) =>
    block(width, height, "#5b2530", 0.16) +
    times(3, (seat) =>
      rect(0.2 + (seat * (width - 0.4)) / 3, 0.22, (width - 0.4) / 3, height - 0.24, "#85394a", `rx=".09" ${OUTLINE}`),
    ),
  bed: (width, height) =>
    block(width, height, WALNUT) +
    inset(width, height, 0.08, LINEN) +
    rect(0.2, 0.18, width - 0.4, 0.38, "#f5efe0", `rx=".12" ${edge("#0004", 0.02)}`) +
    rect(0.05, 0.75, width - 0.1, height - 0.82, "#59627f", `rx=".05" ${OUTLINE}`) +
    rect(0.05, 0.72, width - 0.1, 0.2, "#cfc6b0"),
  shelves: (width, height, chance) =>
    block(width, height, "#33200f") +
    times((width - 0.2) / 0.09, (book) =>
      rect(
        0.07 + 0.09 * book,
        0.06,
        0.075,
        chance(0.24, height - 0.1),
        hsl(chance(-20, 70) * (book % 4 || 3), 32, chance(26, 48)),
      ),
    ),
  hearth: (width, height, chance) =>
    block(width, height, "#7d766b") +
    inset(width, height, 0.16, "#171413") +
    times(16, () =>
      disc(chance(0.4, width - 0.4), chance(0.26, height - 0.26), chance(0.03, 0.07), hsl(20, 6, chance(18, 42))),
    ),
  barrel: (width) =>
    round(width, OAK) +
    times(3, (stave) => stroke(`M${width * (0.3 + 0.2 * stave)} ${0.12 * width}v${0.76 * width}`, "#0006", 0.015)) +
    disc(width / 2, width / 2, 0.41 * width, "none", edge(IRON, 0.05)),
  crate: (width, height) =>
    block(width, height, "#9a7745") +
    inset(width, height, 0.1, "#7e5f35", OUTLINE) +
    stroke(`M.1 .1L${width - 0.1} ${height - 0.1}M.1 ${height - 0.1}L${width - 0.1} .1`, "#9a7745", 0.09),
  well: (width) =>
    round(width, "#4a4740") +
    disc(width / 2, width / 2, 0.42 * width, "none", `${edge("#918b7e", 0.14 * width)} stroke-dasharray=".3 .03"`) +
    disc(width / 2, width / 2, 0.34 * width, "#0b1717") +
    times(2, (ring) => disc(width / 2, width / 2, width * (0.1 + 0.12 * ring), "none", edge("#7fc9b044", 0.02))),
  bush: (width, height, chance) =>
    disc(0.55 * width, 0.57 * height, width / 2, "#0005") +
    times(90, (leaf) => {
      const [angle, away] = [chance(0, 2 * Math.PI), width * 0.4 * Math.sqrt(1 - leaf / 90)];
      const fill = hsl(chance(85, 125), 28, 17 + leaf / 5 + chance(0, 6));
      return disc(
        width / 2 + away * Math.cos(angle),
        height / 2 + away * Math.sin(angle),
        width * chance(0.06, 0.11),
        fill,
      );
    }),
  lantern: (width) =>
    disc(width / 2, width / 2, 1.6 * width, "url(#flame)") +
    round(width, BRASS) +
    disc(width / 2, width / 2, 0.34 * width, "#fff4c9", OUTLINE),
  candles: (width, height, chance) =>
    times(width * height * 5, () => {
      const [x, y] = [chance(0.1, width - 0.1), chance(0.1, height - 0.1)];
      const candle = disc(x, y, 0.055, "#f6eed6", edge("#0006", 0.012)) + disc(x, y, 0.013, IRON);
      return disc(x + chance(-0.04, 0.04), y + 0.02, chance(0.08, 0.14), "#d9cca6bb") + candle;
    }),
  plates: (width, height) =>
    times(3, (plate) =>
      disc(((plate + 0.5) * width) / 3, height * (plate % 2 ? 0.3 : 0.7), 0.16, LINEN, edge("#6f84a3", 0.04)),
    ),
  papers: (width, height, chance) =>
    times(4, () =>
      group(
        `translate(${chance(0.2, width - 0.2)} ${chance(0.2, height - 0.2)}) rotate(${chance(-50, 50)})`,
        rect(-0.13, -0.17, 0.26, 0.34, LINEN, edge("#0005", 0.01)) +
          stroke(
            times(4, (line) => `M-.08 ${0.06 * line - 0.1}h${chance(0.1, 0.17)}`),
            "#0007",
            0.012,
          ),
      ),
    ),
} satisfies Record<string, Draw>;

export type Piece = keyof typeof FURNITURE;
