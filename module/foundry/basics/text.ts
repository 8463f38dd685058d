// Every word that the module shows. docs/internals/contributing.md has the rules of a language file.
import { ENGLISH, type TextKey, type Values } from "../../../schemas/wire/english.ts";
import type { Reason } from "../../../schemas/wire/messages.ts";
import { reasonOf, type ReasonCode } from "../../../schemas/wire/reasons.ts";
import { withoutReordering } from "../../../schemas/wire/wording.ts";

export type { TextKey };

type Value = Values[string];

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
export function t(key: TextKey, values: Values = {}): string {
  const texts = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, written(value)]));
  return withoutReordering(game.i18n.format(formFor(`KEYHOLE.${key}`, values.count), texts));
}

/** A code that only a newer server knows is left in English. */
export function explain({ text, code, values, cause }: Reason): string {
  if (!(`reason-${code}` in ENGLISH)) return text;
  const given = Object.fromEntries(values.map(({ name, text, number }) => [name, number ?? text ?? ""]));
  return t(`reason-${code as ReasonCode}`, { ...given, cause: cause ? explain(cause) : "" });
}

const patternOf = (template: string): RegExp =>
  new RegExp(`^${template.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/{(\w+)}/g, "(?<$1>.*)")}$`, "s");

const LABELS = Object.entries(ENGLISH).flatMap(([key, template]) =>
  key.startsWith("sheetValue") ? { key: key as TextKey, pattern: patternOf(template) } : [],
);

/** For the label of a sheet's value, which is stored in English. Anything unknown is left as it is. */
export function fromEnglish(label: string, family: "sheetValue" | "sheetValueName"): string {
  const found = LABELS.find(({ key, pattern }) => key.startsWith(family) && pattern.test(label));
  if (found === undefined) return label;
  const values = Object.entries(found.pattern.exec(label)!.groups ?? {});
  return t(found.key, Object.fromEntries(values.map(([name, value]) => [name, fromEnglish(value, family)])));
}

/** A skill or weapon. Those that a sheet has no name for, such as "Unarmed", have Keyhole's English one. */
export const named = (name: string): string => fromEnglish(name, "sheetValueName");

/** Foundry reads a notification as HTML. */
export function notify(kind: "info" | "warn" | "error", message: string): void {
  ui.notifications?.[kind](new Option(message).innerHTML);
}

export const notifyFailure = (error: Error): void => notify("error", t("failed", { reason: explain(reasonOf(error)) }));

/** For work that nobody awaits: its failure is shown, not lost. */
export function inBackground(work: Promise<unknown>): void {
  work.catch(notifyFailure);
}
