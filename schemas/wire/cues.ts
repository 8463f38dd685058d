// The sounds that Keyhole has of its own.

/** How far each carries in open air, in grid squares. docs/guide/playing.md says what walls take from that. */
export const CUES = {
  whisper: 6,
  door: 24,
  footsteps: 24,
  talk: 24,
  knock: 30,
  growl: 36,
  shout: 60,
  scream: 66,
  crash: 70,
  gunshot: 200,
  /** Stands for any other. */
  noise: 24,
} as const;

export type Cue = keyof typeof CUES;

export const cueNamed = (name: string): Cue => (Object.hasOwn(CUES, name) ? (name as Cue) : "noise");

/** What a sound is: one of these, or a file of the keeper's at a volume from 0 to 1. */
export type Recording = { readonly cue: Cue } | { readonly src: string; readonly volume: number };
