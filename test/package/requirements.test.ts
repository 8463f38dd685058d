import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import lock from "../../package-lock.json" with { type: "json" };
import packageJson from "../../package.json" with { type: "json" };
import { whyUnsupported } from "../../server/cli/common/libraries.ts";
import { whyNodeWillNotDo } from "../../server/cli/node-version.mjs";

test("the versions of Node that will do are those that package.json names", () => {
  expect(packageJson.engines.node).toBe("^20.19 || >=22.12");
  const versions = ["8.17.0", "18.20.4", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.0.0", "100.0.0"];
  expect(versions.filter((each) => whyNodeWillNotDo(each) === null)).toEqual([
    "20.19.0",
    "22.12.0",
    "23.0.0",
    "100.0.0",
  ]);
});

test.each([[packageJson.bin.keyhole, "doctor", "--help"], ["scripts/ensure-installed.mjs"]])(
  "on an old Node, %s says one line",
  (...args) => {
    const pretence = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"18.20.4"})';
    const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", pretence, ...args], {
      encoding: "utf8",
    });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(/^error: Keyhole needs Node 20\.19.* this is Node 18\.20\.4\. Install [^\n]+\n$/);
  },
);

test("each platform that package.json names is supported, and has every library ready built", () => {
  for (const platform of packageJson.os) {
    for (const arch of packageJson.cpu) {
      expect(whyUnsupported({ platform, arch, glibc: platform === "linux" ? "2.34" : undefined })).toBeNull();
      expect(readdirSync("node_modules/fs-native-extensions/prebuilds")).toContain(`${platform}-${arch}`);
      for (const library of ["@lmdb/lmdb", "@img/sharp"])
        expect(Object.keys(lock.packages)).toContain(`node_modules/${library}-${platform}-${arch}`);
    }
  }
});

test.each([
  [{ platform: "linux", arch: "arm", glibc: "2.36" }, "(linux arm)"],
  [{ platform: "win32", arch: "ia32" }, "(win32 ia32)"],
  [{ platform: "freebsd", arch: "x64" }, "(freebsd x64)"],
  [{ platform: "linux", arch: "arm64", glibc: "2.9" }, "this one has 2.9"],
  [{ platform: "linux", arch: "x64" }, "this one has none"],
])("%j is told why it is not supported", (machine, words) => {
  expect(whyUnsupported(machine).fault).toContain(words);
});
