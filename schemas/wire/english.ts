// The English of every sentence that the server, the console and the module share. The module can also translate them.
import english from "../lang/en.json" with { type: "json" };

export const ENGLISH = english.KEYHOLE;

export type TextKey = keyof typeof ENGLISH;
export type Values = Record<string, string | number | readonly string[]>;

export const inEnglish = (key: TextKey, values: Values = {}): string =>
  ENGLISH[key].replace(/{(\w+)}/g, (_, name: string) => [values[name]].flat().join(", "));
