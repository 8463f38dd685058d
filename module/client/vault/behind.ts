// When a scene's copy was known to be behind the vault, kept so that Recover can say so once the vault is gone.
import type { Copy } from "../../../schemas/foundry-data/sealed-copy.ts";
import type { Notes } from "./files.ts";

/** Each has a time by protection. A copy that was saved before that time lacks something. */
export interface BehindNotes {
  /** In this browser's storage, where every change is noted. */
  readonly here: Notes<number>;
  /** In Foundry's database. Players are sent each write, so it is used only when the copy may stay behind. */
  readonly shared: Notes<number>;
}

/** Undefined if the copy is not known to lack anything. */
export function behindAt({ here, shared }: BehindNotes, { protection, savedAt }: Copy): number | undefined {
  const time = Math.max(...[here, shared].map((notes) => notes.read()[protection] ?? 0));
  return time > savedAt ? time : undefined;
}

/** A note that cannot be written must not hold up the copy, which matters more. */
export function noteBehind(notes: Notes<number>, protections: readonly string[], time: number): void {
  if (protections.length === 0) return;
  notes.write({ ...notes.read(), ...Object.fromEntries(protections.map((id) => [id, time])) }).catch(() => undefined);
}

export function noteUpToDate({ here, shared }: BehindNotes, protection: string): void {
  for (const notes of [here, shared]) {
    const { [protection]: noted, ...others } = notes.read();
    if (noted !== undefined) notes.write(others).catch(() => undefined);
  }
}
