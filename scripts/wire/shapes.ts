// Writes the schema as plain TypeScript types, so that code outside the codec never meets flatc's nullable classes.
import type { FieldLayout, ValueLayout } from "../../schemas/wire/frames.ts";
import type { Reflection } from "./reflection.ts";

const enumType = (names: string[]): string => names.map((name) => `"${name}"`).join(" | ");
const unionType = (members: string[]): string => members.map((name) => `({ kind: "${name}" } & ${name})`).join(" | ");

function typeOf(value: ValueLayout): string {
  switch (value.is) {
    case "number":
    case "long":
      return "number";
    case "bool":
      return "boolean";
    case "string":
      return "string";
    case "bytes":
      return "Uint8Array";
    case "enum":
      return enumType(value.names);
    case "struct":
    case "table":
      return value.name;
    case "vector":
      return `readonly (${typeOf(value.of)})[]`;
    case "union":
      return unionType(value.members);
  }
}

const property = (field: FieldLayout): string =>
  `  readonly ${field.name}${field.presence === "optional" ? "?" : ""}: ${typeOf(field.value)};\n`;

export function shapesSource({ layouts, enums, unions }: Reflection): string {
  const objects = Object.entries(layouts);
  const roots = objects.filter(([, layout]) => layout.identifier !== undefined);
  return [
    "// Generated from schemas/*.fbs by the build.",
    'import type { Layouts } from "../wire/frames.ts";',
    ...Object.entries(enums).map(([name, names]) => `export type ${name} = ${enumType(names)};`),
    ...Object.entries(unions).map(([name, members]) => `export type ${name} = ${unionType(members)};`),
    ...objects.map(([name, layout]) => `export interface ${name} {\n${layout.fields.map(property).join("")}}`),
    `export interface Roots {\n${roots.map(([name]) => `  ${name}: ${name};\n`).join("")}}`,
    `export const layouts: Layouts = ${JSON.stringify(layouts)};\n`,
  ].join("\n");
}
