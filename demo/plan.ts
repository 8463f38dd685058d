// Tallow House, floor by floor. Lengths are in grid squares. Foundry's documents and the map are both made from this.
import type { Piece } from "./drawing/furniture.ts";
import type { Surface } from "./drawing/surfaces.ts";

export const TITLE = "Tallow House";
/** Of one floor. Multiples of a zone's side, so that sound behaves alike wherever the floor is laid. */
export const [WIDTH, HEIGHT] = [18, 12];
export const GRID = 100;

/** Level or upright, from the lower coordinate to the higher. */
export type Line = readonly [x0: number, y0: number, x1: number, y1: number];
export type Area = readonly [x: number, y: number, width: number, height: number];

export interface Opening {
  readonly kind: "door" | "locked" | "secret" | "window" | "curtain" | "bars";
  /** Lies within one of the floor's walls. */
  readonly line: Line;
}

export interface Floor {
  readonly id: "ground" | "upstairs" | "cellar";
  readonly name: string;
  readonly storey: number;
  /** Later ones lie over earlier ones. */
  readonly surfaces: readonly (readonly [Surface, ...Area])[];
  readonly walls: readonly Line[];
  readonly openings: readonly Opening[];
  readonly furniture: readonly (readonly [Piece, ...Area])[];
  readonly lamps: readonly { x: number; y: number; reach: number; colour: string }[];
}

const outline = (x0: number, y0: number, x1: number, y1: number): Line[] => [
  [x0, y0, x1, y0],
  [x0, y1, x1, y1],
  [x0, y0, x0, y1],
  [x1, y0, x1, y1],
];

const [FLAME, MOON, ROT] = ["#ffb35c", "#a9c4ff", "#8fe0a0"];
const STAIRCASE: Area = [12, 1, 2, 4];
const CELLAR_STEPS: Area = [15, 1, 2, 3];

export const STAIRS: readonly { name: string; area: Area; floors: readonly [Floor["id"], Floor["id"]] }[] = [
  { name: "Staircase", area: STAIRCASE, floors: ["ground", "upstairs"] },
  { name: "Cellar steps", area: CELLAR_STEPS, floors: ["ground", "cellar"] },
];

const GROUND: Floor = {
  id: "ground",
  name: "Ground floor",
  storey: 0,
  surfaces: [
    ["grass", 0, 0, WIDTH, HEIGHT],
    ["flagstones", 9, 11, 3, 1],
    ["flagstones", 3, 1, 5, 5],
    ["boards", 3, 6, 5, 5],
    ["tiles", 8, 1, 6, 10],
    ["boards", 12, 6, 5, 5],
    ["flagstones", 14, 1, 3, 5],
  ],
  walls: [...outline(3, 1, 17, 11), [8, 1, 8, 11], [3, 6, 8, 6], [12, 6, 17, 6], [12, 6, 12, 11], [14, 1, 14, 6]],
  openings: [
    { kind: "locked", line: [10, 11, 11, 11] },
    { kind: "door", line: [12, 8, 12, 9] },
    { kind: "door", line: [8, 3, 8, 4] },
    { kind: "curtain", line: [8, 7, 8, 9] },
    { kind: "window", line: [3, 7, 3, 10] },
    { kind: "secret", line: [15, 6, 16, 6] },
  ],
  furniture: [
    ["bush", 0.1, 0.3, 2.2, 2.2],
    ["bush", 1.2, 2.6, 1.4, 1.4],
    ["bush", 0, 10.2, 1.7, 1.7],
    ["well", 0.5, 4.9, 1.6, 1.6],
    ["lantern", 0.45, 7.25, 0.5, 0.5],
    // The kitchen.
    ["hearth", 4.5, 1.15, 2, 0.8],
    ["table", 4.3, 3, 2.3, 1.2],
    ["plates", 4.5, 3.2, 1.9, 0.8],
    ["chair", 4.7, 4.3, 0.55, 0.55],
    ["chair", 5.8, 4.4, 0.55, 0.55],
    ["barrel", 3.25, 5, 0.75, 0.75],
    ["crate", 7, 1.25, 0.75, 0.75],
    // The parlour.
    ["blueRug", 3.9, 7.1, 3.3, 2.7],
    ["sofa", 4.4, 6.2, 2.2, 0.8],
    ["hearth", 4.6, 10.15, 1.8, 0.7],
    ["roundTable", 6.95, 9.95, 0.8, 0.8],
    ["bush", 3.25, 6.25, 0.6, 0.6],
    // The hall.
    ["redRug", 9.2, 2, 1.6, 8.2],
    ["stairs", ...STAIRCASE],
    ["table", 8.2, 4.7, 0.55, 1.5],
    ["bush", 11.15, 10.15, 0.65, 0.65],
    ["chair", 8.3, 1.3, 0.55, 0.55],
    // The study.
    ["greenRug", 12.9, 7.1, 3.2, 2.8],
    ["shelves", 12.3, 10.35, 4.4, 0.5],
    ["shelves", 12.3, 6.15, 2.2, 0.5],
    ["table", 14, 8.2, 1.9, 1],
    ["papers", 14.85, 8.3, 0.95, 0.8],
    ["lantern", 14.25, 8.35, 0.5, 0.5],
    ["chair", 14.7, 9.3, 0.55, 0.55],
    ["papers", 15.9, 9.2, 0.9, 1],
    // The room that was walled up.
    ["steps", ...CELLAR_STEPS],
    ["candles", 14.25, 4.2, 0.7, 1.4],
  ],
  lamps: [
    { x: 14.5, y: 8.6, reach: 12, colour: FLAME },
    { x: 0.7, y: 7.5, reach: 3, colour: MOON },
  ],
};

const UPSTAIRS: Floor = {
  id: "upstairs",
  name: "Upstairs",
  storey: 1,
  surfaces: [["boards", 3, 1, 14, 10]],
  walls: [...outline(3, 1, 17, 11), [8, 1, 8, 11], [3, 6, 8, 6], [8, 7, 17, 7], [14, 1, 14, 7]],
  openings: [
    { kind: "door", line: [8, 3, 8, 4] },
    { kind: "door", line: [5, 6, 6, 6] },
    { kind: "door", line: [10, 7, 11, 7] },
    { kind: "locked", line: [14, 5, 14, 6] },
  ],
  furniture: [
    ["stairs", ...STAIRCASE],
    ["redRug", 9, 2.2, 2, 3.8],
    ["bed", 3.7, 1.2, 1.7, 2.4],
    ["roundTable", 5.6, 1.25, 0.7, 0.7],
    ["blueRug", 4.2, 4, 3, 1.6],
    ["bed", 3.3, 8.8, 1, 1.9],
    ["greenRug", 4.9, 7.6, 2.4, 2.4],
    ["chair", 5.8, 8.5, 0.55, 0.55],
    ["shelves", 11.6, 7.15, 5, 0.5],
    ["table", 10.5, 8.8, 4.5, 1.1],
    ["candles", 10.7, 8.9, 4.1, 0.9],
    ["barrel", 15.9, 9.9, 0.8, 0.8],
    ["crate", 14.4, 1.3, 1, 1],
    ["crate", 15.7, 1.5, 0.9, 0.9],
    ["papers", 15, 3, 1.6, 2],
  ],
  lamps: [{ x: 12.5, y: 9.4, reach: 4, colour: FLAME }],
};

const CELLAR: Floor = {
  id: "cellar",
  name: "Cellar",
  storey: -1,
  surfaces: [["flagstones", 5, 1, 12, 8]],
  walls: [...outline(5, 1, 17, 9), [10, 1, 10, 9], [13, 6, 17, 6]],
  openings: [
    { kind: "bars", line: [10, 2, 10, 5] },
    { kind: "door", line: [10, 7, 10, 8] },
  ],
  furniture: [
    ["steps", ...CELLAR_STEPS],
    ["barrel", 10.4, 1.25, 0.85, 0.85],
    ["barrel", 11.35, 1.3, 0.85, 0.85],
    ["barrel", 12.3, 1.25, 0.85, 0.85],
    ["crate", 15.8, 7.8, 1, 1],
    ["crate", 14.7, 8, 0.8, 0.8],
    ["shelves", 13.3, 6.15, 3.4, 0.5],
    ["well", 6.3, 3.3, 2.4, 2.4],
    ["candles", 5.4, 6.4, 3.6, 2.2],
    ["candles", 5.4, 1.4, 3.6, 1.4],
  ],
  lamps: [{ x: 7.5, y: 4.5, reach: 4, colour: ROT }],
};

/** The one where play begins comes first. */
export const FLOORS: readonly Floor[] = [GROUND, UPSTAIRS, CELLAR];
