/** How a value lies in a frame, as flatc's binary schema describes it. */
export type ValueLayout =
  | { is: "number" | "long" | "bool"; size: number }
  | { is: "enum"; size: number; names: string[] }
  | { is: "string" | "bytes" }
  | { is: "struct" | "table"; name: string }
  | { is: "vector"; of: ValueLayout }
  | { is: "union"; members: string[] };

export interface FieldLayout {
  name: string;
  /** In a table, the field's place in the vtable. In a struct, its offset in bytes. */
  offset: number;
  presence: "required" | "optional" | "defaulted";
  max?: number;
  /** As the schema declares them. See provenance.ts. */
  source?: string;
  payload?: string;
  value: ValueLayout;
}

interface ObjectLayout {
  /** A struct's size in bytes; 0 for a table. */
  size: number;
  identifier?: string;
  fields: FieldLayout[];
}

export type Layouts = Record<string, ObjectLayout>;

export class MalformedFrame extends Error {
  override name = "MalformedFrame";
}

/** For a payload inside a frame, whose own decoder throws errors of other classes. */
export function unpacking<Result>(what: string, unpack: () => Result): Result {
  try {
    return unpack();
  } catch (cause) {
    throw new MalformedFrame(`${what} cannot be unpacked`, { cause });
  }
}
