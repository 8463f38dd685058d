import { FX_PER_PIXEL } from "./fixed.ts";

/** What a hand or a rounding leaves, and nobody means. */
export const SLACK = 2 * FX_PER_PIXEL;
