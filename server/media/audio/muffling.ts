// A sound as it is heard at a level. Nothing above half the sample rate is sent. A player can still turn up a little of
// what lies just above the cutoff.
import wavefile from "wavefile/dist/wavefile.js";
import { SAMPLE_BYTES, SAMPLE_MAX, SAMPLE_RATE } from "../../../schemas/wire/audio.ts";
import type { Clock } from "../../ports/clock.ts";
import { lowPass } from "./filters.ts";

/** From level 1 up. Each cutoff is at least an octave under half of its rate, so nothing folds back. */
const MUFFLINGS = [
  { cutoff: 450, rate: 3200, gain: 0.3 },
  { cutoff: 900, rate: 4000, gain: 0.45 },
  { cutoff: 2000, rate: 8000, gain: 0.7 },
  { cutoff: null, rate: SAMPLE_RATE, gain: 1 },
] as const;

/** 96 dB to the octave, which is all that 16 bits hold. */
const STAGES = 8;
/** The tick runs on this thread too. */
const SAMPLES_PER_TURN = 2 ** 15;
/** The filter first hears this much of the end, so that a loop has no click where it joins. */
const RUN_UP = SAMPLE_RATE / 10;
/** Too small to hear. Without it, silence decays into subnormal numbers, which are many times slower. */
const BIAS = 1e-20;

export interface Samples {
  readonly length: number;
  /** From -1 to 1. */
  at(index: number): number | undefined;
}

/** A WAV file with a format and samples, and nothing else. */
function wavOf(rate: number, samples: Uint8Array): Uint8Array {
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, rate, "16", []);
  // The library would pack them one by one, without a pause.
  Object.assign(wav.data, { samples });
  return wav.toBuffer();
}

export async function muffle(
  source: Samples,
  level: number,
  volume: number,
  clock: Pick<Clock, "pause">,
): Promise<Uint8Array> {
  const { cutoff, rate, gain } = MUFFLINGS[level - 1]!;
  const filter = cutoff === null ? (sample: number): number => sample : lowPass(cutoff, STAGES);
  const [stride, scale] = [SAMPLE_RATE / rate, gain * volume * SAMPLE_MAX];
  const view = new DataView(new ArrayBuffer(Math.ceil(source.length / stride) * SAMPLE_BYTES));
  for (let index = Math.max(0, source.length - RUN_UP); index < source.length; index++) filter(source.at(index)!);
  const filterFrom = (first: number): void => {
    for (let index = first; index < Math.min(first + SAMPLES_PER_TURN, source.length); index++) {
      const sample = Math.round(filter(source.at(index)! + BIAS) * scale);
      if (index % stride === 0)
        view.setInt16((index / stride) * SAMPLE_BYTES, Math.max(-SAMPLE_MAX, Math.min(SAMPLE_MAX, sample)), true);
    }
  };
  for (let first = 0; first < source.length; first += SAMPLES_PER_TURN) {
    await clock.pause();
    filterFrom(first);
  }
  return wavOf(rate, new Uint8Array(view.buffer));
}
