// flatc's generated classes write and read every byte. This file converts between them and plain objects.
import { Builder, ByteBuffer, type IGeneratedObject, type IUnpackableObject } from "flatbuffers";
import { layouts, type Roots } from "../generated/shapes.ts";
import * as generated from "../generated/wire.ts";
import type { ValueLayout } from "./frames.ts";
import { verifyFrame } from "./verify.ts";

type Fields = Record<string, unknown>;
interface Reader extends IUnpackableObject<Fields> {
  __init(at: number, buffer: ByteBuffer): Reader;
}
const classes = generated as unknown as Record<string, new () => Fields & IGeneratedObject & Reader>;

/** Takes only the fields that the schema names, so a stray property cannot reach the wire. */
function toGenerated(name: string, plain: Fields): IGeneratedObject {
  const object = new classes[`${name}T`]!();
  for (const { name: key, value: layout } of layouts[name]!.fields) {
    const value = plain[key];
    if (value === undefined) continue;
    if (layout.is === "union") {
      const member = value as Fields & { kind: string };
      object[`${key}Type`] = layout.members.indexOf(member.kind) + 1;
      object[key] = toGenerated(member.kind, member);
    } else {
      object[key] = toGeneratedValue(layout, value);
    }
  }
  return object;
}

function toGeneratedValue(layout: ValueLayout, value: unknown): unknown {
  if (layout.is === "struct" || layout.is === "table") return toGenerated(layout.name, value as Fields);
  if (layout.is === "vector") return (value as unknown[]).map((item) => toGeneratedValue(layout.of, item));
  if (layout.is === "enum") return layout.names.indexOf(value as string);
  return layout.is === "long" ? BigInt(value as number) : value;
}

function toPlain(name: string, object: Fields): Fields {
  const plain: Fields = {};
  for (const { name: key, value: layout } of layouts[name]!.fields) {
    const value = object[key];
    if (value === null) continue;
    if (layout.is === "union") {
      const kind = layout.members[(object[`${key}Type`] as number) - 1]!;
      plain[key] = { kind, ...toPlain(kind, value as Fields) };
    } else {
      plain[key] = toPlainValue(layout, value);
    }
  }
  return plain;
}

function toPlainValue(layout: ValueLayout, value: unknown): unknown {
  if (layout.is === "struct" || layout.is === "table") return toPlain(layout.name, value as Fields);
  if (layout.is === "vector") return (value as unknown[]).map((item) => toPlainValue(layout.of, item));
  if (layout.is === "enum") return layout.names[value as number];
  if (layout.is === "bytes") return Uint8Array.from(value as number[]);
  return layout.is === "long" ? Number(value) : value;
}

/** A builder costs more to make than most frames do. One is kept, wiped, unless it has grown or been left half way. */
let spare: Builder | undefined;
const SPARE_BYTES_MAX = 2 ** 16;

export function encode<Root extends keyof Roots>(root: Root, frame: Roots[Root]): Uint8Array {
  const builder = spare ?? new Builder();
  spare = undefined;
  builder.finish(toGenerated(root, frame as unknown as Fields).pack(builder), layouts[root]!.identifier);
  const built = builder.asUint8Array();
  const bytes = built.slice();
  built.fill(0);
  builder.clear();
  if (bytes.length <= SPARE_BYTES_MAX) spare = builder;
  return bytes;
}

/** Safe on untrusted bytes: throws MalformedFrame before reading anything that is out of bounds. */
export function decode<Root extends keyof Roots>(root: Root, bytes: Uint8Array): Roots[Root] {
  const reader = new classes[root]!().__init(verifyFrame(bytes, root), new ByteBuffer(bytes));
  return toPlain(root, reader.unpack()) as unknown as Roots[Root];
}
