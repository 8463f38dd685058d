import { execFile } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { withMaintenance } from "../../../../server/node/maintenance/schedule.ts";
import { scratchFolder } from "../../../support/program.ts";

vi.mock("node:child_process");

test.each([
  ["Ctrl+C", { signal: "SIGINT" }, 2, 0],
  ["a service manager", { signal: "SIGTERM" }, 2, 0],
  ["Ctrl+C on Windows", { signal: null, code: 0xc000013a }, 2, 0],
  ["a fault", { signal: null, code: 1 }, 1, 1],
])("a last backup that is ended by %s is made again or warned of", async (_, ending, tries, warnings) => {
  const endings = [ending];
  execFile.mockReset().mockImplementation((...args) => args.at(-1)(endings.pop() ?? null, ""));
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const data = scratchFolder();
  await withMaintenance({ data, backups: join(data, "backups") }, 15, async () => {});
  expect([execFile.mock.calls.length, warn.mock.calls.length]).toEqual([tries, warnings]);
});
