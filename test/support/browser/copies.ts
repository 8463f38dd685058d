// Encrypted copies with any content, as someone who has the key could write them.
import { gzipSync } from "node:zlib";
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { base32crockford } from "@scure/base";

const KEY = Uint8Array.from({ length: 32 }, (_, index) => 7 * index);
export const RECOVERY_KEY = base32crockford.encode(KEY).match(/.{4}/g).join("-");

export const COPY = {
  protection: "house",
  savedAt: 1,
  revision: 2,
  documents: [
    ["scene", { name: "Склеп", walls: [] }],
    ["walls/a", { _id: "a", c: [0, 0, 100, 0] }],
    ["actors/ghoul", { name: "食屍鬼" }],
  ],
};

export const gzipOf = (content) => gzipSync(content, { level: 1 });

export function sealedAround(packed) {
  const [nonce, length] = [Buffer.alloc(24), Buffer.alloc(4)];
  length.writeUint32BE(packed.length);
  const sealed = Buffer.concat([nonce, xchacha20poly1305(KEY, nonce).encrypt(Buffer.concat([length, packed]))]);
  return JSON.stringify({ keyhole: 1, sealed: sealed.toString("base64") });
}
