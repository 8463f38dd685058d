// The values of files that people save and edit, and the messages for those that make no sense.
import { z } from "zod";
import { toFx, type Fx } from "../../../geometry/basics/fixed.ts";
import type { Point } from "../../../geometry/basics/point.ts";
import { limits } from "../../../schemas/limits/quantities.ts";
import { because } from "../../../schemas/wire/reasons.ts";
import { Refusal } from "../../basics/refusal.ts";

const WITH_INPUT = { reportInput: true };

const isBlank = (value: unknown): boolean => value === null || value === undefined || value === "";

/** Not all that `Number` takes: "0x10" is no number that a form writes. */
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Old Foundry versions, and forms, store numbers as strings. "1,500" could be either of two, and is refused. */
export const number = z.preprocess(
  (value) => (typeof value === "string" && DECIMAL.test(value.trim()) ? +value : value),
  z.number({
    error: ({ input }) =>
      typeof input === "string" && input.includes(",")
        ? "expected a number without a comma, as 1500 or 1.5"
        : undefined,
  }),
);
export const flag = z.union(
  [z.boolean(), z.stringbool(), z.literal([0, 1]).transform(Boolean)],
  "expected true or false",
);
export const text = z.union([z.string(), z.number().transform(String)], "expected text");

/** Null, missing and empty all mean "not set". */
export const maybe = <Type extends z.ZodType>(type: Type): z.ZodOptional<z.ZodType<z.output<Type> | undefined>> =>
  z.preprocess((value) => (isBlank(value) ? undefined : value), type.optional()).optional();

/** It stops at the first fault. `z.array` describes them all, which for a long list takes a great deal of memory. */
export const listOf = <Type extends z.ZodType>(type: Type): z.ZodType<z.output<Type>[]> =>
  z
    .unknown()
    .transform((value, context) => {
      const list: z.output<Type>[] = [];
      if (isBlank(value)) return list;
      if (!Array.isArray(value)) {
        context.issues.push({ code: "custom", message: "expected a list", input: value });
        return list;
      }
      for (const item of value) {
        const result = type.safeParse(item, WITH_INPUT);
        if (!result.success) {
          const { path, message, input } = result.error.issues[0]!;
          context.issues.push({ code: "custom", path: [list.length, ...path], message, input });
          break;
        }
        list.push(result.data);
      }
      return list;
    })
    .default([]);

export function parseAs<Type extends z.ZodType>(type: Type, data: unknown): z.output<Type> {
  const result = type.safeParse(data, WITH_INPUT);
  if (result.success) return result.data;
  const { path, message, input } = result.error.issues[0]!;
  const found =
    input === undefined || typeof input === "object" ? "" : ` (found ${JSON.stringify(input).slice(0, 40)})`;
  throw new Refusal(`${z.core.toDotPath(path) || "the file"}: ${message.replace(/^Invalid \w+: /, "")}${found}`);
}

const COORDINATE_MAX = limits.coordinateMax.value;

export function canvasPoint(x: number, y: number, what: string): Point {
  if (!(Math.abs(x) <= COORDINATE_MAX && Math.abs(y) <= COORDINATE_MAX)) {
    throw new Refusal(`${what} is at (${x}, ${y}), beyond the limit of ${COORDINATE_MAX} px from the origin`);
  }
  return { x: toFx(x), y: toFx(y) };
}

/** A longer one would reach no further on any canvas, and its square would not be exact. */
export const canvasLength = (pixels: number): Fx => toFx(Math.min(Math.max(pixels, 0), 2 * COORDINATE_MAX));

export const canvasHeight = (pixels: number): Fx => (pixels < 0 ? 0 - canvasLength(-pixels) : canvasLength(pixels));

export const WHITE = 0xffffff;

/** From "#rrggbb". Undefined for anything else, as Foundry itself treats it. */
export const colourOf = (css: string | undefined): number | undefined =>
  /^#[0-9a-f]{6}$/i.test(css ?? "") ? Number.parseInt(css!.slice(1), 16) : undefined;

export const within = (least: number, value: number, most: number): number => Math.min(Math.max(value, least), most);

export const wholeDegrees = (degrees: number): number => ((Math.round(degrees) % 360) + 360) % 360;

export function gridSizeOf(pixels: number): number {
  if (pixels < 10 || pixels > 10_000) throw new Refusal(because("gridSize", { size: pixels }));
  return Math.round(pixels);
}

/** A Mac and a PC may spell one accented name in two ways. */
export const composed = (name: string): string => name.normalize("NFC");

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
