import { onTestFinished } from "vitest";
import { limits } from "../../../schemas/limits/quantities.ts";

/** Each limit's own value, whatever a test has scaled it to. */
export const most: any = Object.fromEntries(Object.entries(limits).map(([name, { value }]) => [name, value]));

/** Until the test ends. For a limit that would take seconds to reach. */
export function scaleDown(name, value) {
  Object.assign(limits[name], { value });
  onTestFinished(() => void Object.assign(limits[name], { value: most[name] }));
}
