// A disk that is really full: a small tmpfs, in a mount namespace that ends with the program.
import { spawn, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import packageJson from "../../../../package.json" with { type: "json" };
import { contest, furnish, writing } from "../../../support/play/campaign.ts";
import { scratchFolder, serverIn } from "../../../support/program.ts";

/** Arguments for `unshare`. `before` is a line of shell, in which the disk is $0. */
function onSmallDisk(disk, before, ...args) {
  const script = `mount -t tmpfs -o size=8m none "$0" && { ${before}; exec "$@"; }`;
  return ["-rm", "sh", "-c", script, disk, process.execPath, packageJson.bin.keyhole, ...args];
}

const FILL = 'cat /dev/zero >"$0/filler" 2>/dev/null';
const STORE = "test/fixtures/stores/1";

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "test"]).status === 0;

describe.runIf(canMount)("on a full disk", () => {
  test("the keeper is told so in plain words, and the log stays JSON", async () => {
    const disk = scratchFolder();
    const serve = ["serve", "--data", disk, "--host", "127.0.0.1", "--port", "0", "--backup-every", "0"];
    const server = await serverIn(spawn("unshare", onSmallDisk(disk, ":", ...serve)));
    const { keeper } = await furnish(server, "usher");
    const filler = join(`/proc/${server.pid}/root`, disk, "filler");
    expect(() => writeFileSync(filler, Buffer.alloc(2 ** 23))).toThrow("ENOSPC");

    const tome = writing("notes/tome", { text: crypto.getRandomValues(Buffer.alloc(60_000)).toString("base64") });
    await expect(keeper.command(tome)).rejects.toThrow(/^the vault cannot be written: the disk is full$/);
    const rolling = keeper.command(contest("c", "declassified"));
    await expect.poll(() => keeper.latest("Frozen")?.cause.text).toBe("the disk is full");
    rmSync(filler);
    await rolling;
    await keeper.command(tome);
    await expect.poll(() => server.log).toContain("thawed");
    const lines = server.log.trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).msg)).toContain("frozen");
  });

  test.each([
    ["restore", FILL, ["--backups", `${STORE}/backups`]],
    ["serve", FILL, ["--host", "127.0.0.1", "--port", "0"]],
    // lmdb has to make its lock file even to read.
    ["verify", `gunzip <${STORE}/keyhole.mdb.gz >"$0/keyhole.mdb"; ${FILL}`, []],
  ])("%s is refused for want of room, and finds no damage", (command, before, options) => {
    const disk = scratchFolder();
    const args = onSmallDisk(disk, before, command, "--data", disk, ...options);
    expect(spawnSync("unshare", args, { encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: cannot [^\n]+: the disk is full\n$/),
    });
  });
});
