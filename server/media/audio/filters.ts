import fili from "fili";
import { SAMPLE_RATE } from "../../../schemas/wire/audio.ts";

/** Takes one sample after another. */
export type Filter = (sample: number) => number;

const designer = new fili.CalcCascades();
const BUTTERWORTH = { characteristic: "butterworth", Fs: SAMPLE_RATE } as const;

function filterOf(stages: unknown[]): Filter {
  const filter = new fili.IirFilter(stages);
  return (sample) => filter.singleStep(sample);
}

/** Each stage takes 12 dB more from each octave above the cutoff. */
export const lowPass = (hertz: number, stages = 1): Filter =>
  filterOf(designer.lowpass({ ...BUTTERWORTH, order: stages, Fc: hertz }));

export const bandPass = (hertz: number, octaves: number): Filter =>
  filterOf(designer.bandpass({ ...BUTTERWORTH, order: 1, Fc: hertz, BW: octaves }));
