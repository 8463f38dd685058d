import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/program.ts";

/** A folder, what a file in it imports, and whether lint refuses that. */
const CASES = [
  ["geometry/cells", "../../schemas/limits/quantities.ts", true],
  ["geometry/cells", "node:fs", true],
  ["geometry/cells", "../basics/point.ts", false],
  ["schemas/wire", "../../geometry/basics/point.ts", true],
  ["server/cli", "../../module/client/connection/link.ts", true],
  ["server/node/store", "node:fs", false],
  ["server/host/world", "node:events", true],
  ["server/host/world", "../../node/clock.ts", true],
  ["server/host/world", "../../ports/clock.ts", false],
  ["server/host/connections", "socket.io", true],
  ["server/media/art", "sharp", true],
  ["server/vault", "lmdb", true],
  ["server/feeds/player", "node:crypto", true],
  ["server/game/truth", "../../../module/client/connection/link.ts", true],
  ["server/game/truth", "../../node/store/store.ts", true],
  ["server/game/undo", "../../vault/vault.ts", true],
  ["server/game/knowledge", "node:crypto", true],
  ["server/feeds/player", "../../game/truth/state.ts", true],
  ["server/feeds/player", "../../../server/game/truth/state.ts", true],
  ["server/feeds/player", "../../game/world/world.ts", true],
  ["server/feeds/player", "../../game/learning/sight.ts", true],
  ["server/feeds/player", "../keeper/feed.ts", true],
  ["server/feeds/player", "../../game/knowledge/state.ts", true],
  ["server/feeds/player", "../../game/knowledge/player.ts", false],
  ["server/feeds/player", "../../game/knowledge/known-floor.ts", false],
  ["server/feeds/player", "../../../schemas/wire/codec.ts", false],
  ["module/console", "../../server/game/truth/state.ts", true],
  ["module/client/view", "../../../server/game/truth/state.ts", true],
  ["module/client/view", "../../foundry/main.ts", true],
  ["module/foundry", "node:fs", true],
  ["module/foundry/keeper", "../../../server/game/truth/state.ts", true],
  ["module/foundry", "./systems/coc7/system.ts", true],
  ["module/foundry/contests", "../systems/coc7/actors.ts", true],
  ["module/foundry/contests", "../systems/current.ts", false],
  ["module/foundry/contests", "../systems/interface/game-system.ts", false],
  ["module/foundry/systems", "./coc7/system.ts", false],
] as const;

test("lint refuses each import that crosses a boundary, and no other", () => {
  const project = scratchFolder();
  cpSync(".oxlintrc.json", join(project, ".oxlintrc.json"));
  for (const [index, [folder, imported]] of CASES.entries()) {
    mkdirSync(join(project, folder), { recursive: true });
    writeFileSync(
      join(project, folder, `case${index}.ts`),
      `import type { A } from "${imported}";\nexport type B = A;\nexport * from "${imported}";\n`,
    );
  }
  const lint = spawnSync(process.execPath, [resolve("node_modules/oxlint/bin/oxlint"), "--format", "json"], {
    cwd: project,
    encoding: "utf8",
  });
  const { diagnostics, number_of_files } = JSON.parse(lint.stdout);
  expect(number_of_files).toBe(CASES.length);
  const refusals = diagnostics.filter(({ code }) => /no-restricted-imports|no-nodejs-modules/.test(code));
  const isRefused = (index) => refusals.some(({ filename }) => filename.endsWith(`case${index}.ts`));
  expect(CASES.map(([folder, imported], index) => [folder, imported, isRefused(index)])).toEqual(CASES);
});
