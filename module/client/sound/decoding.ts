// A keeper's file, in whatever format their browser knows, as the samples that the authority takes.
import { SAMPLE_RATE, SOUND_SECONDS_MAX } from "../../../schemas/wire/audio.ts";

const SAMPLES_MAX = SOUND_SECONDS_MAX * SAMPLE_RATE;
const CROSSFADE = SAMPLE_RATE;
/** An hour of audio decodes to a gigabyte, so the start of a large file is tried by itself first. */
const HEAD_BYTES = 24 * 2 ** 20;

/** An offline context needs no gesture from the user. */
const decode = async (file: Blob): Promise<AudioBuffer> =>
  new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());

/** A long one is cut at the limit. What came next is faded into its start, so that it still loops without a jump. */
export function withinLimit(samples: Float32Array): Float32Array {
  const kept = samples.slice(0, SAMPLES_MAX);
  const overlap = samples.subarray(SAMPLES_MAX, SAMPLES_MAX + CROSSFADE);
  overlap.forEach((sample, index) => {
    const share = index / overlap.length;
    kept[index] = kept[index]! * Math.sqrt(share) + sample * Math.sqrt(1 - share);
  });
  return kept;
}

export async function samplesOf(file: Blob): Promise<Float32Array> {
  const audio = await (file.size > HEAD_BYTES
    ? decode(file.slice(0, HEAD_BYTES)).catch(() => decode(file))
    : decode(file));
  const mono = new Float32Array(Math.min(audio.length, SAMPLES_MAX + CROSSFADE));
  const channels = audio.numberOfChannels;
  for (let channel = 0; channel < channels; channel++) {
    const samples = audio.getChannelData(channel);
    for (let index = 0; index < mono.length; index++) mono[index]! += samples[index]! / channels;
  }
  return withinLimit(mono);
}
