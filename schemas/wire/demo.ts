// The demo's world, which is kept in memory beside the real ones.

/** Nobody can pair with it or claim a seat in it, since those take only letters, digits and dashes. */
export const DEMO = "(demo)";

/**
 * For the demo's keeper. A DELETE starts it afresh, and a GET says how often that has been done. `/<level>` under it is
 * that floor's whole picture.
 */
export const DEMO_PATH = "demo";
