// The encrypted copy of a protected scene that lies in the world's folder, where any player can fetch it.
// Stored format: a change needs a new number, and the old one must still open.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce, randomBytes } from "@noble/ciphers/utils.js";
import { base32crockford, base64, utf8 } from "@scure/base";
import { gunzipSync, gzipSync } from "fflate";
import { isObject, isTooDeep, type Data } from "./documents.ts";

const FORMAT = 1;
const KEY_BYTES = 32;
const LENGTH_BYTES = 4;
/** The most that gzip can shrink anything. */
const SHRINKAGE_MAX = 1032;
/** No engine holds a longer string, so no copy was made from one. */
const TEXT_BYTES_MAX = 2 ** 29;
const SMALLEST = 16 * 1024;

export interface Copy {
  readonly protection: string;
  /** Milliseconds since 1970. Of two copies, the later is used. */
  readonly savedAt: number;
  /** The vault's, so that a vault which has been set back can be told from its copy. */
  readonly revision: number;
  readonly documents: readonly (readonly [string, Data])[];
}

export const newRecoveryKey = (): string => base32crockford.encode(randomBytes(KEY_BYTES)).match(/.{4}/g)!.join("-");

const KEY_LETTERS = Math.ceil((8 * KEY_BYTES) / 5);

/** As it was typed, or with all of the file that it was saved in, which ends with it. */
function keyIn(given: string): Uint8Array | undefined {
  const letters = [given, ...given.trim().split(/\s/).slice(-1)]
    .map((text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, ""))
    .find(({ length }) => length === KEY_LETTERS);
  return letters === undefined ? undefined : unlessThrown(() => base32crockford.decode(letters));
}

function unlessThrown<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const cipherFor = managedNonce(xchacha20poly1305);

export function seal(copy: Copy, recoveryKey: string): string {
  const packed = gzipSync(utf8.decode(JSON.stringify(copy)));
  // To a power of two, so that the file's size tells next to nothing of what the scene holds.
  const padded = new Uint8Array(Math.max(SMALLEST, 2 ** Math.ceil(Math.log2(LENGTH_BYTES + packed.length))));
  new DataView(padded.buffer).setUint32(0, packed.length);
  padded.set(packed, LENGTH_BYTES);
  return JSON.stringify({ keyhole: FORMAT, sealed: base64.encode(cipherFor(keyIn(recoveryKey)!).encrypt(padded)) });
}

const isEntry = (entry: unknown): boolean =>
  Array.isArray(entry) && typeof entry[0] === "string" && isObject(entry[1]) && !isTooDeep(entry[1]);

const isCopy = ({ protection, savedAt, revision, documents }: Data): boolean =>
  typeof protection === "string" &&
  [savedAt, revision].every(Number.isFinite) &&
  Array.isArray(documents) &&
  documents.every(isEntry);

const wordAt = (bytes: Uint8Array, at: number, isLittleEndian: boolean): number =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(at, isLittleEndian);

function unpacked(padded: Uint8Array): unknown {
  const packed = padded.subarray(LENGTH_BYTES, LENGTH_BYTES + wordAt(padded, 0, false));
  // A gzip stream ends with its size, and fflate sets that much aside without question.
  const size = wordAt(packed, packed.length - 4, true);
  if (size > Math.min(SHRINKAGE_MAX * packed.length, TEXT_BYTES_MAX)) return undefined;
  return JSON.parse(utf8.encode(gunzipSync(packed)));
}

/** Without the key, a changed file cannot be told from another world's. Both are "locked". */
export function openSealed(
  json: unknown,
  recoveryKey: string,
): Copy | "no copy" | "newer" | "no key" | "locked" | "damaged" {
  const { keyhole, sealed } = isObject(json) ? json : ({} as Data);
  const format = typeof keyhole === "object" ? NaN : Number(keyhole);
  if (format > FORMAT) return "newer";
  if (format !== FORMAT || typeof sealed !== "string") return "no copy";
  const key = keyIn(recoveryKey);
  if (key === undefined) return "no key";
  const padded = unlessThrown(() => cipherFor(key).decrypt(base64.decode(sealed.replace(/\s/g, ""))));
  if (padded === undefined) return "locked";
  const copy = unlessThrown(() => unpacked(padded));
  return isObject(copy) && isCopy(copy) ? (copy as unknown as Copy) : "damaged";
}

/** Null if the key is wrong, or the file is damaged or no copy at all. */
export function unseal(file: string, recoveryKey: string): Copy | null {
  const json = unlessThrown((): unknown => JSON.parse(file));
  const copy = openSealed(json, recoveryKey);
  return typeof copy === "string" ? null : copy;
}
