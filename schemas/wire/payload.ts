// flatc sees only bytes where a frame carries another format, so the fields inside are declared in TypeScript.
import type { Source } from "./sources.ts";

export interface Payload {
  readonly [name: string]: { readonly source: Source; readonly fields?: Payload };
}

type Item<Value> = Value extends readonly (infer Each)[] ? Each : NonNullable<Value>;

/** A declaration for every field of a type, at every depth. */
export type PayloadOf<Shape> = {
  readonly [Name in keyof Shape]-?: Item<Shape[Name]> extends object
    ? { readonly source: Source; readonly fields: PayloadOf<Item<Shape[Name]>> }
    : { readonly source: Source };
};

/** A copy that is built from the declarations, so that whatever else the value holds stays behind. */
export function declaredPartOf(value: unknown, fields: Payload | undefined): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (fields === undefined) throw new Error("A payload holds an object or a list whose fields are not declared");
  if (Array.isArray(value)) return value.map((each) => declaredPartOf(each, fields));
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, declaredPartOf(Reflect.get(value, name), field.fields)]),
  );
}
