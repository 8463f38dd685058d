import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TITLE } from "../../../demo/plan.ts";
import { quoted } from "../../basics/refusal.ts";
import type { StoredWorlds } from "../../node/worlds.ts";
import { builtInDemo } from "../common/demo-scene.ts";
import { demoLink, DIST_DIR, runUntilStopped } from "../common/run-server.ts";
import { readSampleScene } from "../common/sample-characters.ts";

export async function demo(path: string | undefined, { port, level }: { port: number; level?: string }): Promise<void> {
  const scene = path === undefined ? null : readSampleScene(path, level);
  const prepare = (worlds: StoredWorlds): void => {
    worlds.demo = { ...builtInDemo(DIST_DIR), ...(scene && { scene: () => scene }) };
  };
  const dataDir = mkdtempSync(join(tmpdir(), "keyhole-demo-"));
  try {
    await runUntilStopped({ host: "127.0.0.1", port }, dataDir, prepare, ({ credentials }, origin) =>
      [
        `Keyhole is showing ${quoted(scene?.data.name ?? TITLE)}. Open this link in a browser:`,
        "",
        `  ${demoLink(`${origin}/`, credentials)}`,
        "",
        "Press Ctrl+C to stop. Nothing is kept.",
      ].join("\n"),
    );
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}
