// The FlatBuffers runtime has no verifier: it reads zeros past the end, and believes any length that it is told.
import { layouts } from "../generated/shapes.ts";
import { MalformedFrame, type FieldLayout, type ValueLayout } from "./frames.ts";

const OFFSET_BYTES = 4;

function inlineSize(value: ValueLayout): number {
  if (value.is === "struct") return layouts[value.name]!.size;
  return "size" in value ? value.size : OFFSET_BYTES;
}

/** Follows every offset that the generated readers would, with the same signed reads. */
class Verifier {
  private readonly view: DataView;
  /** Offsets may point at the same bytes many times over; this keeps the work within the frame's size. */
  private budget: number;

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.budget = bytes.byteLength;
  }

  private within(at: number, size: number, what: string): number {
    if (at < 0 || size < 0 || at + size > this.view.byteLength) {
      throw new MalformedFrame(`${what} lies outside the frame`);
    }
    return at;
  }

  private spend(size: number): void {
    this.budget -= size;
    if (this.budget < 0) throw new MalformedFrame("the frame's parts overlap");
  }

  follow(at: number, what: string): number {
    const offset = this.view.getInt32(this.within(at, OFFSET_BYTES, what), true);
    if (offset <= 0) throw new MalformedFrame(`${what} does not point forward`);
    return this.within(at + offset, OFFSET_BYTES, what);
  }

  table(at: number, name: string): void {
    this.spend(OFFSET_BYTES);
    const vtable = this.within(at - this.view.getInt32(at, true), 2, name);
    const vtableSize = this.view.getInt16(vtable, true);
    const locate = (slot: number): number | undefined => {
      const offset = slot < vtableSize ? this.view.getInt16(this.within(vtable + slot, 2, name), true) : 0;
      return offset === 0 ? undefined : at + offset;
    };
    for (const field of layouts[name]!.fields) {
      const what = `${name}.${field.name}`;
      const fieldAt = locate(field.offset);
      if (fieldAt !== undefined) this.spend(inlineSize(field.value));
      if (fieldAt === undefined) {
        if (field.presence === "required") throw new MalformedFrame(`${what} is missing`);
      } else if (field.value.is === "union") {
        // A union's tag takes the slot before its value.
        const tagAt = locate(field.offset - 2);
        const tag = tagAt === undefined ? 0 : this.view.getUint8(this.within(tagAt, 1, what));
        const member = field.value.members[tag - 1];
        if (member === undefined) throw new MalformedFrame(`${what} is of an unknown kind`);
        this.table(this.follow(fieldAt, what), member);
      } else {
        this.value(fieldAt, field.value, field, what);
      }
    }
  }

  private value(at: number, value: ValueLayout, field: FieldLayout, what: string): void {
    this.within(at, inlineSize(value), what);
    if (value.is === "enum") {
      if (this.view.getUint8(at) >= value.names.length) throw new MalformedFrame(`${what} has an unknown value`);
    } else if (value.is === "struct") {
      for (const member of layouts[value.name]!.fields) this.value(at + member.offset, member.value, member, what);
    } else if (value.is === "table") {
      this.table(this.follow(at, what), value.name);
    } else if (value.is === "string" || value.is === "bytes") {
      this.extent(at, 1, field, what);
    } else if (value.is === "vector") {
      const stride = inlineSize(value.of);
      const { first, length } = this.extent(at, stride, field, what);
      for (let index = 0; index < length; index++) this.value(first + index * stride, value.of, field, what);
    }
  }

  private extent(at: number, stride: number, field: FieldLayout, what: string): { first: number; length: number } {
    const start = this.follow(at, what);
    const length = this.view.getUint32(start, true);
    if (length > (field.max ?? Infinity)) throw new MalformedFrame(`${what} is longer than ${field.max}`);
    const first = this.within(start + OFFSET_BYTES, length * stride, what);
    this.spend(OFFSET_BYTES + length * stride);
    return { first, length };
  }
}

/** Returns the root table's position, once every read of the frame is known to be in bounds. */
export function verifyFrame(bytes: Uint8Array, root: string): number {
  if (String.fromCharCode(...bytes.subarray(4, 8)) !== layouts[root]!.identifier) {
    throw new MalformedFrame(`this is not a ${root}`);
  }
  const verifier = new Verifier(bytes);
  const rootAt = verifier.follow(0, root);
  verifier.table(rootAt, root);
  return rootAt;
}
