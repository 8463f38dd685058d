const query = typeof matchMedia === "undefined" ? undefined : matchMedia("(prefers-reduced-motion: reduce)");

export const prefersReducedMotion = (): boolean => query?.matches ?? false;
