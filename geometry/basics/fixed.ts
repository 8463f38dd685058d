// Fx32: fixed-point numbers held as integers. Floats come in through toFx and toFraction, and nowhere else.

/** A coordinate or length with 4 fraction bits. Within 2^23, so a cross product is exact in a double. */
export type Fx = number;

/** A permeability or attenuation with 16 fraction bits. */
export type Fraction = number;

export const FX_PER_PIXEL = 16;
export const ONE: Fraction = 65_536;

// Adding zero turns -0 into 0, so that equal values are stored and compared alike.
export const toFx = (pixels: number): Fx => Math.round(pixels * FX_PER_PIXEL) + 0;
export const toPixels = (value: Fx): number => value / FX_PER_PIXEL;
export const toFraction = (value: number): Fraction => Math.round(value * ONE) + 0;

/** Exact for integers under 2^53: the rounded quotient cannot reach the next integer. */
export const floorDivide = (dividend: number, divisor: number): number => Math.floor(dividend / divisor) + 0;
export const ceilDivide = (dividend: number, divisor: number): number => Math.ceil(dividend / divisor) + 0;
export const roundDivide = (dividend: number, divisor: number): number =>
  floorDivide(2 * dividend + divisor, 2 * divisor);

/** The floor of the square root. The float is only a first guess. */
export function integerRoot(square: number): number {
  let root = Math.floor(Math.sqrt(square));
  while (root * root > square) root--;
  while ((root + 1) * (root + 1) <= square) root++;
  return root;
}

/** More than any sound or light can overcome, and small enough that sums of it saturate within 32 bits. */
export const TOTAL_ATTENUATION: Fraction = 16_384 * ONE;

/** How many times a permeability halves what passes it: -log2, a bit at a time by repeated squaring. */
function halvingsOf(permeability: Fraction): Fraction {
  if (permeability <= 0) return TOTAL_ATTENUATION;
  const wholeHalvings = Math.clz32(permeability) - 15;
  const unit = 2 ** 24;
  let mantissa = (permeability << wholeHalvings) * (unit / ONE);
  let logarithm = 0;
  for (let bit = ONE / 2; bit >= 1; bit /= 2) {
    mantissa = floorDivide(mantissa * mantissa, unit);
    if (mantissa >= 2 * unit) {
      mantissa = floorDivide(mantissa, 2);
      logarithm += bit;
    }
  }
  return wholeHalvings * ONE - logarithm;
}

const attenuations = new Int32Array(ONE + 1).fill(-1);

export function attenuationOf(permeability: Fraction): Fraction {
  if (attenuations[permeability]! < 0) attenuations[permeability] = halvingsOf(permeability);
  return attenuations[permeability] ?? halvingsOf(permeability);
}

/** A gap or an overshoot up to this size is taken for a slip of the hand or a rounding error. */
export const TOLERANCE = 2 * FX_PER_PIXEL;
