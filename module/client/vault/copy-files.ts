// The files that hold a scene's encrypted copy. Writing checks them with the same read that recovery makes.
import { seal, unseal, type Copy } from "../../../schemas/foundry-data/sealed-copy.ts";
import { differencesOf } from "./differences.ts";
import { readFile, writeFile, type Files, type Notes } from "./files.ts";

export class CopyFailure extends Error {
  constructor(readonly why: "unreadable" | "not-written" | "ahead") {
    super(why);
  }
}

/** One of the two files, which are written in turn so that an upload that is cut short never takes the only copy. */
export interface Slot {
  readonly name: string;
  /** Absent if the file is missing or damaged, or no key opens it. */
  readonly copy: Copy | undefined;
  readonly exists: boolean;
  readonly isPartial: boolean;
}

export type CopySearchResult =
  /** `isPartial` if a file could not be read, which may be a better one. */
  | { readonly is: "found"; readonly copy: Copy; readonly isPartial: boolean }
  | { readonly is: "locked"; readonly isPartial: boolean }
  | { readonly is: "unreadable" }
  | { readonly is: "absent" };

export const newestOf = (copies: readonly (Copy | undefined)[]): Copy | undefined =>
  copies.filter((copy) => copy !== undefined).sort((one, other) => other.savedAt - one.savedAt)[0];

/** For a copy that is replaced by a version that lacks some of it. */
export const keptNameOf = ({ protection, savedAt }: Copy): string => `keyhole-${protection}-${savedAt}.json`;

export function readSlots(
  files: Files,
  protection: string,
  keys: readonly string[],
  stem = protection,
): Promise<Slot[]> {
  // The two files are usually the same, and opening a large one is slow.
  const opened = new Map<string, Copy[]>();
  const open = (text: string): Copy[] => {
    const copies = opened.get(text) ?? keys.flatMap((key) => unseal(text, key) ?? []);
    opened.set(text, copies);
    return copies.filter((copy) => copy.protection === protection);
  };
  return Promise.all(
    ["a", "b"].map(async (letter) => {
      const name = `keyhole-${stem}-${letter}.json`;
      const { texts, isPartial } = await readFile(files, name);
      return { name, copy: newestOf(texts.flatMap(open)), exists: texts.length > 0, isPartial };
    }),
  );
}

/** The newest copy that one of the keys opens. */
export async function findCopy(files: Files, protection: string, keys: readonly string[]): Promise<CopySearchResult> {
  const slots = await readSlots(files, protection, keys);
  const [copy, isPartial] = [newestOf(slots.map((slot) => slot.copy)), slots.some((slot) => slot.isPartial)];
  if (copy) return { is: "found", copy, isPartial };
  if (slots.some(({ exists }) => exists)) return { is: "locked", isPartial };
  return { is: isPartial ? "unreadable" : "absent" };
}

const isLike = (copy: Copy, found: Copy | undefined): boolean =>
  found?.protection === copy.protection &&
  found.revision === copy.revision &&
  differencesOf(new Map(found.documents), new Map(copy.documents)).length === 0;

/** The files that do not hold a copy yet. The best comes last, so that it is replaced only once another is sound. */
export const namesLacking = (slots: readonly Slot[], copy: Copy): string[] =>
  slots
    .filter((slot) => !isLike(copy, slot.copy))
    .sort((one, other) => (one.copy?.savedAt ?? 0) - (other.copy?.savedAt ?? 0))
    .map(({ name }) => name);

export async function writeCopy(files: Files, names: readonly string[], copy: Copy, key: string): Promise<void> {
  if (names.length === 0) return;
  const text = seal(copy, key);
  // Another keeper's tab may be writing the same file, with the same or something later.
  const isIt = (found: string): boolean => {
    if (found === text) return true;
    const other = unseal(found, key) ?? undefined;
    return isLike(copy, other) || (other?.protection === copy.protection && other.savedAt > copy.savedAt);
  };
  for (const name of names)
    if (!(await writeFile(files, name, text, isIt).catch(() => false))) throw new CopyFailure("not-written");
}

// When a scene's copy was known to be behind the vault, kept so that Recover can say so once the vault is gone.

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
