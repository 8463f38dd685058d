// Keyhole as a user has it: installed by npm, far from the checkout.
import { exec, spawn } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { paired } from "../support/browser/paired.ts";
import { run, serverIn } from "../support/program.ts";

export const AWKWARD = "Ключ и 鍵 (é)";

/** Without what `npm test` has told its children, and with no compiler to be found. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_(registry|cache|cafile|\w*proxy|userconfig)$)/.test(name),
    ),
  ),
  CC: "no-compiler",
  CXX: "no-compiler",
  // The registry's certificate may need it.
  NODE_EXTRA_CA_CERTS: process.env.KEYHOLE_USERS_CA_CERTS ?? "",
};

/** Through a shell, since on Windows `npm` and `keyhole` are batch files. */
export const shell = (line, cwd) => promisify(exec)(line, { cwd, env, maxBuffer: 2 ** 26 });

export const INSTALL = "npm install --prefer-offline --no-audit --no-fund";

const SCRIPT = ["crypt.json", "crypt-script.json"];
const REHEARSE = (folder) => ["rehearse", ...SCRIPT.map((name) => folder + name), "--as", "p1"];

export async function expectToRehearse(command, home) {
  for (const name of SCRIPT) cpSync(join("test/fixtures", name), join(home, name));
  const { stdout } = await shell(`"${command}" ${REHEARSE("").join(" ")}`, home);
  expect(stdout).toContain('"channel":"contest"');
  expect(stdout).toBe(run(...REHEARSE("test/fixtures/")).stdout);
}

export async function expectToServe(command, program, home) {
  const args = ["serve", "--port", "0", "--host", "127.0.0.1", "--data", "данные 1"];
  // A batch file would stand between the test and the server.
  const [file, ...first] = process.platform === "win32" ? [process.execPath, program] : [command];
  const server = await serverIn(spawn(file, [...first, ...args], { cwd: home, env }));
  const { origin } = server;

  expect(await (await fetch(origin)).text()).toContain("<title>Keyhole");
  const { download, esmodules } = await (await fetch(`${origin}/module.json`)).json();
  const zip = unzipSync(new Uint8Array(await (await fetch(download)).arrayBuffer()));
  expect(readFileSync(join("dist", esmodules[0])).equals(zip[esmodules[0]])).toBe(true);

  const keeper = await paired(server, "usher");
  await keeper.command({ kind: "ClaimWorld", foundryWorld: "usher" });
  keeper.close();
  // Windows cannot be sent a signal that asks.
  if (process.platform !== "win32") {
    expect(await server.stop()).toEqual([0, null]);
    // The maintenance process, which is a program of its own, made this.
    expect(existsSync(join(home, "данные 1/backups/1.json"))).toBe(true);
  }
  expect((await shell(`"${command}" verify --data "данные 1"`, home)).stdout).toMatch(/World usher.*: sound/);
}
