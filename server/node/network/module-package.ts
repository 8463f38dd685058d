// What Foundry installs: a manifest, and a zip that has the same manifest at its root.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { strToU8, zipSync } from "fflate";

/** Where Foundry looks for updates, and for this version's zip. */
export interface Links {
  readonly manifest?: string;
  readonly download?: string;
}

export const manifestWith = (distDir: string, links: Links): object => ({
  ...(JSON.parse(readFileSync(join(distDir, "module.json"), "utf8")) as object),
  ...links,
});

/** The manifest and all of dist/module. */
export function zipWith(distDir: string, manifest: object, level: 0 | 9): Uint8Array {
  const files = readdirSync(join(distDir, "module"), { recursive: true, encoding: "utf8" })
    .map((name) => join("module", name))
    .filter((path) => statSync(join(distDir, path)).isFile())
    .sort()
    .map((path): [string, Uint8Array] => [path.replaceAll(sep, "/"), readFileSync(join(distDir, path))]);
  return zipSync(
    { "module.json": strToU8(JSON.stringify(manifest, null, 2)), ...Object.fromEntries(files) },
    { level },
  );
}

/** Points at the address that it was asked for at, which is one that Foundry can reach. */
export const manifestAt = (distDir: string, origin: string): object =>
  manifestWith(distDir, { manifest: `${origin}/module.json`, download: `${origin}/module.zip` });

/** Anyone may ask for this, and compressing it would hold up play for several ticks. */
export const moduleZip = (distDir: string, origin: string): Uint8Array =>
  zipWith(distDir, manifestAt(distDir, origin), 0);
