// The frames of one tick travel to a client together, since each socket message costs far more than its bytes.
import { Decoder, Encoder } from "@msgpack/msgpack";
import { MalformedFrame, unpacking } from "./frames.ts";

// The library sets aside room for as many items as a list claims, at each depth. So it is given only the list's items.
const [encoder, decoder] = [new Encoder(), new Decoder({ maxArrayLength: 0, maxMapLength: 0 })];

export const bundle = (frames: readonly Uint8Array[]): Uint8Array => encoder.encode(frames);

/** MessagePack's three ways to begin a list. */
function headOf(view: DataView): { size: number; count: number } {
  const mark = view.getUint8(0);
  if (mark === 0xdc) return { size: 3, count: view.getUint16(1) };
  if (mark === 0xdd) return { size: 5, count: view.getUint32(1) };
  return { size: 1, count: mark >> 4 === 9 ? mark & 15 : NaN };
}

export const unbundle = (message: ArrayBuffer | Uint8Array): Uint8Array[] =>
  unpacking("a bundle", () => {
    const bytes = ArrayBuffer.isView(message) ? message : new Uint8Array(message);
    const { size, count } = headOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    const frames = [...decoder.decodeMulti(bytes.subarray(size))];
    if (frames.length === count && frames.every((frame) => frame instanceof Uint8Array)) return frames;
    throw new MalformedFrame("this is no list of frames");
  });
