import equal from "fast-deep-equal";

/** For plain data. */
export const same: (one: unknown, other: unknown) => boolean = equal;
