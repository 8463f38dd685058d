import { test } from "vitest";
import { cutAtEveryStep } from "../../../../../support/browser/cuts.ts";

test("nothing is lost when the authority is killed, at any step of Protect or of Release", () =>
  cutAtEveryStep(1, async (table, { resume }) => {
    await table.restartServer();
    resume();
  }));
