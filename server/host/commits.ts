/** A tick that has been decided. Nothing of it may be disclosed until it has been written. */
export interface PendingTick {
  /** Null if it has no need of the store. */
  readonly write: (() => void) | null;
  fail(error: Error): void;
  disclose(): void;
}

export function finishAlone(tick: PendingTick): void {
  try {
    tick.write?.();
  } catch (error) {
    return tick.fail(error as Error);
  }
  tick.disclose();
}

/** The rooms share one sync of the disk. If that fails each tries alone, so that one room cannot freeze another. */
export function finishTogether(ticks: readonly PendingTick[], together: (append: () => void) => void): void {
  const writes = ticks.flatMap(({ write }) => write ?? []);
  try {
    if (writes.length > 0) together(() => writes.forEach((write) => write()));
  } catch {
    return ticks.forEach(finishAlone);
  }
  for (const tick of ticks) tick.disclose();
}
