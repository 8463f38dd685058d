import { test } from "vitest";
import { cutAtEveryStep } from "../../../../../support/browser/cuts.ts";
import { appears } from "../../../../../support/waiting.ts";

test("nothing is lost when a backup from just then is restored afterwards, at any step of Protect or of Release", () =>
  cutAtEveryStep(2, async (table, { resume, end }) => {
    const backup = table.foundry.backup();
    resume();
    await appears(end);
    await table.foundry.restore(backup);
    await Promise.all([table.keeper, ...table.players].map((client) => client.reload()));
  }));
