/** Where the value of a field that can reach a player may come from. */
export const SOURCES = {
  protocol: "The clock, signing in, or the framing of a message. Nothing in a world bears on it",
  public: "What Foundry gives every browser anyway",
  own: "The viewer's own requests, investigators and dice",
  keeper: "What a keeper has chosen to tell this viewer",
  perception: "Occluders or visibility, as the viewer's party perceived them. Their aliases and versions too",
  leak: "A sound or a lamp that the party cannot see",
  contest: "A hidden rating, by way of a closed contest",
  holder: "That of the field which holds it. For a type that is used in several places",
} as const;

export type Source = keyof typeof SOURCES;

// flatc sees only bytes where a frame carries another format, so the fields inside are declared in TypeScript.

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
