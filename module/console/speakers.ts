import type { Speakers } from "../client/sound/playback.ts";

/** The page's own audio, from its first click or key. */
export function pageSpeakers(): Speakers {
  let context: AudioContext | undefined;
  const unlocked = new Promise<unknown>((resolve) => {
    // Some keys, such as Tab, do not count as a gesture, so each event tries again.
    const unlock = (): void => void (context ??= new AudioContext()).resume().then(resolve, () => undefined);
    for (const type of ["pointerup", "keydown"]) addEventListener(type, unlock, { capture: true });
  });
  return { unlocked, output: () => (context?.state === "running" ? context.destination : null) };
}
