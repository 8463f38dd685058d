// Labels of a sheet's values are stored in English, and put into the keeper's language when they are shown.
import english from "../lang/en.json" with { type: "json" };

export type TextKey = keyof typeof english.KEYHOLE;

/** For what is stored and compared, which must not depend on who wrote it. */
export const inEnglish = (key: TextKey, values: Record<string, string> = {}): string =>
  english.KEYHOLE[key].replace(/{(\w+)}/g, (_, name: string) => values[name]!);

function patternOf(template: string): RegExp {
  const source = template.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/{(\w+)}/g, "(?<$1>.*)");
  return new RegExp(`^${source}$`, "s");
}

const FAMILIES = ["sheetValue", "sheetValueName"] as const;
export type Family = (typeof FAMILIES)[number];

const PATTERNS = new Map(
  FAMILIES.map((family) => [
    family,
    Object.entries(english.KEYHOLE)
      .filter(([key]) => key.startsWith(family))
      .map(([key, template]) => [key as TextKey, patternOf(template)] as const),
  ]),
);

interface Recognised {
  readonly key: TextKey;
  readonly values: Record<string, string>;
}

/** Among the keys that begin with `family`, the first whose English this is. */
export function recognise(sentence: string, family: Family): Recognised | undefined {
  for (const [key, pattern] of PATTERNS.get(family)!) {
    const match = pattern.exec(sentence);
    if (match) return { key, values: { ...match.groups } };
  }
  return undefined;
}
