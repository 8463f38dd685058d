import { expect, test } from "vitest";
import { cutAtEveryStep } from "../../../../../support/browser/cuts.ts";
import { KEEPER } from "../../../../../support/play/house.ts";

test("nothing is lost when a second keeper's tab takes over, at any step of Protect or of Release", () =>
  cutAtEveryStep(3, async (table, { resume }) => {
    const [first, second] = [table.keeper, (table.second ??= await table.join(KEEPER))];
    await second.reload();
    await second.isConnected();
    // It can start nothing while the first has the lease.
    await expect.poll(() => second.row().locator("button:enabled").count()).toBe(0);
    await first.page.goto("about:blank");
    resume();
    [table.keeper, table.second] = [second, first];
  }));
