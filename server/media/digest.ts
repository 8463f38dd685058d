import { subtle } from "node:crypto";

/** SHA-256 in hex, worked out off the tick's thread. */
export const digestOf = async (bytes: Buffer): Promise<string> =>
  Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex");
