// The parts that the cues are made of. Times are in seconds, and `part` runs from 0 to 1 over a sound's length.
import { shake256 } from "@noble/hashes/sha3.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { SAMPLE_RATE } from "../../../schemas/wire/audio.ts";
import { bandPass, type Filter } from "./filters.ts";

export type Signal = Float32Array;
export type Curve = (part: number) => number;

/** A start, a signal, and the peak to give it. */
export type Layer = readonly [start: number, signal: Signal, peak: number];

const samplesIn = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

export const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);

const signalOf = (seconds: number, valueAt: (time: number, part: number) => number): Signal =>
  new Float32Array(samplesIn(seconds)).map((_, index) => valueAt(index / SAMPLE_RATE, index / SAMPLE_RATE / seconds));

/** From -1 to 1, and the same for the same seed. */
export function randoms(seed: string, count: number): Signal {
  const bytes = shake256(utf8ToBytes(seed), { dkLen: count });
  return new Float32Array(bytes).map((byte) => byte / 127.5 - 1);
}

export const noise = (seed: string, seconds: number): Signal => randoms(seed, samplesIn(seconds));

export const shaped = (signal: Signal, curve: Curve): Signal =>
  signal.map((sample, index) => sample * curve(index / signal.length));

/** Begins at once, and dies away. */
const struck: Curve = (part) => Math.min(1, part * 200) * Math.exp(-6 * part) * (1 - part);

export const swelling: Curve = (part) => Math.min(1, part * 8, (1 - part) * 4);

export const burst = (seed: string, seconds: number, filter: Filter): Signal =>
  shaped(noise(seed, seconds).map(filter), struck);

/** A struck body, whose higher modes die sooner. */
export function ring(seconds: number, modes: readonly number[]): Signal {
  const valueAt = (time: number, part: number): number =>
    modes.reduce((sum, hertz, index) => sum + wave(hertz * time) * Math.exp(-index * (0.3 + 2 * part)), 0);
  return shaped(signalOf(seconds, valueAt), struck);
}

/** A sawtooth, as a throat or a dry hinge makes. `roughness` is how far its pitch strays. */
export function buzz(seed: string, seconds: number, pitch: Curve, roughness: number): Signal {
  const strays = randoms(seed, 4096);
  let turns = 0;
  return signalOf(seconds, (_, part) => {
    turns += (pitch(part) * (1 + roughness * strays[Math.floor(turns) % strays.length]!)) / SAMPLE_RATE;
    return 1 - 2 * (turns % 1);
  });
}

/** Through resonances, which make a vowel of a buzz. */
export function resonating(source: Signal, resonances: readonly number[]): Signal {
  const filters = resonances.map((hertz) => bandPass(hertz, 0.25));
  return source.map((sample) => filters.reduce((sum, filter) => sum + filter(sample), 0));
}

const peakOf = (signal: Signal): number => signal.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

export function mix(layers: readonly Layer[], peak: number): Signal {
  const whole = new Float32Array(Math.max(...layers.map(([start, signal]) => samplesIn(start) + signal.length)));
  for (const [start, signal, share] of layers) {
    const [offset, gain] = [samplesIn(start), share / peakOf(signal)];
    signal.forEach((sample, index) => (whole[offset + index]! += sample * gain));
  }
  const gain = peak / peakOf(whole);
  return whole.map((sample) => sample * gain);
}
