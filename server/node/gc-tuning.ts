import { setFlagsFromString } from "node:v8";

/**
 * A view lasts one tick, which is long enough for V8 to guess that its like will last, and to make them among the old
 * objects. Each then keeps its cells until a full collection, and a busy server spends a tenth of its time on those.
 */
export const keepViewsYoung = (): void => setFlagsFromString("--no-allocation-site-pretenuring");
