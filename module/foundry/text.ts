// Every word that the module shows. docs/translating.md has the rules of a language file.
import { withoutReordering } from "../../schemas/wire/wording.ts";
import { recognise, type Family, type TextKey } from "./english.ts";

export type { TextKey };

type Value = string | number | readonly string[];

/** The language file names it: Foundry's own may be one that Keyhole is not translated into. */
export function locale(): string {
  const language = game.i18n.format("KEYHOLE.locale", {});
  // The browser knows the region, and so whether the day comes before the month.
  return navigator.languages.find((each) => each.startsWith(`${language}-`)) ?? language;
}

function written(value: Value): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return value.toLocaleString(locale(), { maximumFractionDigits: 3 });
  return new Intl.ListFormat(locale()).format(value);
}

/** A form such as "key_one" is taken from English only if the sentence itself is. */
function formFor(path: string, count: Value | undefined): string {
  if (typeof count !== "number") return path;
  const form = `${path}_${new Intl.PluralRules(locale()).select(count)}`;
  return game.i18n.has(form, !game.i18n.has(path, false)) ? form : path;
}

/** Numbers and lists are written as the language has them, and `count` chooses the plural. */
export function t(key: TextKey, values: Record<string, Value> = {}): string {
  const texts = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, written(value)]));
  return withoutReordering(game.i18n.format(formFor(`KEYHOLE.${key}`, values.count), texts));
}

/** What the server, or code that knows nothing of Foundry, said in English. Anything unknown is left as it is. */
export function translated(sentence: string, family: Family = "said"): string {
  const found = recognise(sentence, family);
  if (found === undefined) return sentence;
  const values = Object.entries(found.values).map(([name, value]) => [
    name,
    typeof value === "string" ? translated(value, family) : value,
  ]);
  return t(found.key, Object.fromEntries(values) as Record<string, Value>);
}

/** A skill or weapon. Those that a sheet has no name for, such as "Unarmed", have Keyhole's English one. */
export const named = (name: string): string => translated(name, "claimName");

/** Foundry reads a notification as HTML. */
export function notify(kind: "info" | "warn" | "error", message: string): void {
  ui.notifications?.[kind](new Option(message).innerHTML);
}

/** For work that nobody awaits: its failure is shown, not lost. */
export function inBackground(work: Promise<unknown>): void {
  work.catch((error: Error) => notify("error", t("failed", { reason: translated(error.message) })));
}
