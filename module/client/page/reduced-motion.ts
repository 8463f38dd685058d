const query = typeof matchMedia === "undefined" ? undefined : matchMedia("(prefers-reduced-motion: reduce)");

export const prefersStillness = (): boolean => query?.matches ?? false;
