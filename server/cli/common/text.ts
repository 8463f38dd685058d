// How the commands write values, and read names.
import { toPixels } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../geometry/basics/point.ts";
import { quoted } from "../../basics/refusal.ts";

export const inPixels = ({ x, y }: Point): [number, number] => [toPixels(x), toPixels(y)];

/** As "2026-10-31 21:05:30", in this machine's time zone. Swedish is written as ISO 8601 is. */
export const localTime = (time: string | number, timeStyle: "short" | "medium"): string =>
  new Date(time).toLocaleString("sv", { dateStyle: "short", timeStyle });

/** A label is whatever a browser or a roster said, and goes to a terminal. */
export const printable = (label: string): string => quoted(label.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " "));

const fold = (name: string): string => name.normalize("NFC").trim().toLowerCase();

/** Whatever its case, the spaces around it, and the way that its accents were composed. */
export const isTypedAs = (name: string, typed: string): boolean => fold(name) === fold(typed);
