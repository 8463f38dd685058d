import { test } from "vitest";
import { cutAtEveryStep } from "../../../../../support/browser/cuts.ts";

test("nothing is lost when the tab is closed, at any step of Protect or of Release", () =>
  cutAtEveryStep(0, async (table, { resume }) => {
    await table.keeper.page.goto("about:blank");
    resume();
    await table.keeper.reload();
  }));
