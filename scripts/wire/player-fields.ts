// Every way that a value can reach a player, each with the source that the schema declares for it.
import type { FieldLayout, Layouts, ValueLayout } from "../../schemas/wire/frames.ts";
import { PAYLOADS, ROOTS_NOT_FOR_PLAYERS } from "../../schemas/wire/provenance.ts";
import { SOURCES, type Payload, type Source } from "../../schemas/wire/sources.ts";
import { WireBuildError } from "./compiler.ts";

export interface PlayerField {
  /** From the message, as in `Sound.at.x`. A field of the frame itself begins with the frame. */
  readonly path: string;
  readonly source: Exclude<Source, "holder">;
  /** How many, if it is an enum. */
  readonly values?: number;
}

type Holder = Pick<PlayerField, "path"> & Partial<PlayerField>;

const itemOf = (value: ValueLayout): ValueLayout => (value.is === "vector" ? itemOf(value.of) : value);

function typesIn(value: ValueLayout): string[] {
  const item = itemOf(value);
  if (item.is === "union") return item.members;
  return item.is === "struct" || item.is === "table" ? [item.name] : [];
}

function refuse(name: string, problem: string): never {
  throw new WireBuildError("FieldUndeclared", `${name} can reach a player, but ${problem}.`);
}

function sourceOf(name: string, declared: string | undefined, holder: Holder): PlayerField["source"] {
  const choices = `(source: "...") with one of ${Object.keys(SOURCES).join(", ")}`;
  if (declared === undefined) refuse(name, `does not say where its value comes from. Add ${choices}`);
  if (!Object.hasOwn(SOURCES, declared)) refuse(name, `"${declared}" is no source. Use ${choices}`);
  if (declared !== "holder") return declared as PlayerField["source"];
  return holder.source ?? refuse(name, 'no field holds it. Give it a source other than "holder"');
}

function* inPayload(payload: Payload, holder: Holder): Generator<PlayerField> {
  for (const [name, { source, fields }] of Object.entries(payload)) {
    const path = `${holder.path}.${name}`;
    const field = { path, source: sourceOf(path, source, holder) };
    yield field;
    yield* inPayload(fields ?? {}, field);
  }
}

function payloadOf(name: string, { payload = "" }: FieldLayout): Payload {
  if (Object.hasOwn(PAYLOADS, payload)) return PAYLOADS[payload]!;
  return refuse(
    name,
    'its bytes could hold anything. Add (payload: "...") with one of PAYLOADS in schemas/wire/provenance.ts',
  );
}

export function playerFieldsOf(layouts: Layouts): PlayerField[] {
  const holderByType = new Map<string, string>();

  /** One declaration cannot be true of two uses, so a type that has two must leave it to them. */
  function noteUse(type: string, use: string): void {
    const first = holderByType.get(type) ?? use;
    holderByType.set(type, first);
    const fixed = layouts[type]!.fields.find(({ source }) => source !== "holder");
    if (first !== use && fixed)
      refuse(`${type}.${fixed.name}`, `${first} and ${use} both hold it. Declare it (source: "holder")`);
  }

  function* inType(type: string, holder: Holder, above: readonly string[]): Generator<PlayerField> {
    for (const layout of layouts[type]!.fields) {
      const { value, presence } = layout;
      const [name, item] = [`${type}.${layout.name}`, itemOf(value)];
      const field = {
        path: `${holder.path}.${layout.name}`,
        source: sourceOf(name, layout.source, holder),
        values: item.is === "enum" ? item.names.length : undefined,
      };
      const isEnvelope = value.is === "union" && above.length === 0;
      // A record that is always there says nothing beyond its fields. A list has a length, and an option a presence.
      const isRecord = (value.is === "struct" || value.is === "table") && presence === "required";
      if (!isEnvelope && !isRecord) yield field;
      if (item.is === "bytes") yield* inPayload(payloadOf(name, layout), field);
      for (const inner of typesIn(value)) {
        if ([...above, type].includes(inner))
          refuse(name, `nests ${inner} in itself, so its fields cannot be listed. Flatten it`);
        noteUse(inner, name);
        const path = item.is === "union" ? `${field.path}.${inner}` : field.path;
        yield* inType(inner, isEnvelope ? { path: inner } : { path, source: field.source }, [...above, type]);
      }
    }
  }

  return Object.entries(layouts)
    .filter(([name, { identifier }]) => identifier !== undefined && !ROOTS_NOT_FOR_PLAYERS.includes(name))
    .flatMap(([root]) => [...inType(root, { path: root }, [])]);
}
