import type { Point } from "../../../geometry/basics/point.ts";

const FADE_SECONDS = 0.4;
/** A token moves in steps, and the panning glides between them. */
const GLIDE_SECONDS = 0.08;
/** A sound in one ear alone is unpleasant in headphones. */
const PAN_MAX = 0.85;
/** In grid squares: this far from the aperture, a sound has half its amplitude. */
const HALVING_DISTANCE = 10;

/** Within a square of the listener, a sound closes in on the middle and does not flip from side to side. */
const panOf = ({ x, y }: Point): number => (PAN_MAX * x) / Math.max(1, Math.hypot(x, y));
const gainOf = ({ x, y }: Point): number => HALVING_DISTANCE / (HALVING_DISTANCE + Math.hypot(x, y));

/** One sound as it plays, at an offset from the listener in grid squares. It was muffled before it came. */
export class PlayingSound {
  private readonly source: AudioBufferSourceNode;
  private readonly panner: StereoPannerNode;
  private readonly nearness: GainNode;
  private readonly fader: GainNode;

  constructor(output: AudioNode, buffer: AudioBuffer, offset: Point, loop: boolean, onEnd: () => void) {
    const { context } = output;
    this.source = new AudioBufferSourceNode(context, { buffer, loop });
    this.panner = new StereoPannerNode(context, { pan: panOf(offset) });
    this.nearness = new GainNode(context, { gain: gainOf(offset) });
    this.fader = new GainNode(context, { gain: loop ? 0 : 1 });
    this.source.connect(this.nearness).connect(this.fader).connect(this.panner).connect(output);
    this.source.onended = () => {
      this.panner.disconnect();
      onEnd();
    };
    // A loop keeps to the clock, so it goes on from the same place when its level or its aperture changes.
    this.source.start(0, loop ? context.currentTime % buffer.duration : 0);
    if (loop) this.fadeTo(1);
  }

  moveTo(offset: Point): void {
    const { currentTime } = this.source.context;
    this.panner.pan.setTargetAtTime(panOf(offset), currentTime, GLIDE_SECONDS);
    this.nearness.gain.setTargetAtTime(gainOf(offset), currentTime, GLIDE_SECONDS);
  }

  stop(): void {
    this.fadeTo(0);
    this.source.stop(this.source.context.currentTime + FADE_SECONDS);
  }

  private fadeTo(gain: number): void {
    this.fader.gain.setTargetAtTime(gain, this.source.context.currentTime, FADE_SECONDS / 5);
  }
}
