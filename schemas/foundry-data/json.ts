/** Foundry's deepest documents are under 20. `JSON.parse` takes any depth, but `JSON.stringify` overflows the stack. */
export const NESTING_MAX = 100;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function isTooDeep(value: unknown, most = NESTING_MAX): boolean {
  if (typeof value !== "object" || value === null) return false;
  return most === 0 || Object.values(value).some((each) => isTooDeep(each, most - 1));
}
